import { spawnSync } from 'node:child_process';
import { attachTo } from '../../../src/actions/sessions/view.ts';
import { refuse } from '../../../src/base/errors.ts';
import type { Context } from '../../../src/change/context.ts';
import { confirm, isInteractive } from '../../cli/terminal.ts';

export function requireTerminal(otherwise: string): void {
  if (!isInteractive()) refuse(`Attaching needs a terminal. Without one, use ${otherwise}.`);
}

/** Hands this terminal to the session until the return key or a detach. */
export async function sitIn(context: Context, room: string, member: string): Promise<void> {
  const { argv, env, question } = await attachTo(context, { room, member });
  requireTerminal(`\`rooms peek ${room} ${member}\``);
  if (question) await attachTo(context, { room, member, extendedKeys: await confirm(question) });
  const [program = '', ...args] = argv;
  const { status } = spawnSync(program, args, { env, stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}
