// The command line on a machine that has no home, and takes part through a broker.

import { refuse } from '../../src/base/errors.ts';
import { contextFor } from '../../src/change/context.ts';
import { identify } from '../../src/change/identify.ts';
import { requireRemoteVerb } from '../../src/change/verbs.ts';
import { openHome } from '../../src/record/home.ts';
import { MAX_RECORD_BYTES } from '../../src/record/layout.ts';
import { forwardCommand } from '../../src/remote/client/forward.ts';
import type { Printout, Program } from '../cli/command.ts';
import { type Parsed, parseWords } from '../cli/parse.ts';
import { runWords } from '../cli/run.ts';
import { readStdin } from '../cli/terminal.ts';

/** These concern this machine, and need no room. */
const RUN_HERE = ['help', 'version', 'completion', 'install', 'connect', 'exclusive', 'mcp'];

export async function runRemotely(
  program: Program,
  argv: [string, ...string[]],
): Promise<Printout> {
  const [typed, ...words] = argv;
  const name = typed === 'dashboard' ? 'status' : typed;
  const { args, flags } = parseWords(name, await program.loadCommand(name), words);
  if (flags.help || RUN_HERE.includes(name)) return runWords(program, argv, contextHere);
  if (!process.env.ROOMS_REMOTE) {
    refuse(
      "ROOMS_TOKEN is set but ROOMS_REMOTE is not. Set it to the broker's address, or unset both.",
    );
  }
  if (name === 'doctor') return checkLink(flags);
  if (name === 'join')
    refuse('ROOMS_TOKEN has made this a member already. `rooms whoami` says which.');
  requireRemoteVerb(name);
  if (name === 'messages' && flags.follow) return follow(args, flags);
  const stdin = flags.stdin ? await readStdin(MAX_RECORD_BYTES) : undefined;
  return forwardCommand(process.env, [name, ...words], stdin);
}

async function contextHere() {
  const state = `${process.env.HOME}/.local/state/claude-rooms`;
  const home = await openHome({ CLAUDE_ROOMS_STATE: state, ...process.env });
  const progress = (line: string) => process.stderr.write(`${line}\n`);
  return contextFor({ ...home, env: process.env }, await identify(home), { progress });
}

async function checkLink({ json }: Parsed['flags']): Promise<Printout> {
  const { openLink } = await import('../../src/remote/client/link.ts');
  const { RemoteClientState } = await import('../../src/remote/client/state.ts');
  const link = await openLink(process.env);
  const { room, member } = await link.call({ kind: 'hello' }).finally(() => link.close());
  const failure = new RemoteClientState(process.env, link.credentials.id)
    .read('last-error')
    ?.trim();
  const findings = [
    { subject: 'host', ok: true, text: `The host answers. This is ${member} in ${room}.` },
    ...(failure ? [{ subject: 'hooks', ok: true, text: `The last failure: ${failure}` }] : []),
  ];
  const text = json ? JSON.stringify(findings, null, 2) : findings.map((it) => it.text).join('\n');
  return { stdout: `${text}\n`, exitCode: 0 };
}

async function follow(
  { room }: Parsed['args'],
  { after, json }: Parsed['flags'],
): Promise<Printout> {
  const { describeMessage, messageId } = await import('../commands/rooms/messages.ts');
  const { followLog } = await import('../../src/remote/client/follow-log.ts');
  const { openLink } = await import('../../src/remote/client/link.ts');
  const start = messageId('after', after?.toString()) ?? 0;
  const link = await openLink(process.env);
  try {
    const own = (await link.call({ kind: 'hello' })).room;
    if (room !== '.' && room !== own) refuse(`This token is for ${own} only.`, 'forbidden');
    for await (const message of followLog(link, start)) {
      process.stdout.write(`${json ? JSON.stringify(message) : describeMessage(message)}\n`);
    }
    return { stdout: '', exitCode: 0 };
  } finally {
    await link.close();
  }
}
