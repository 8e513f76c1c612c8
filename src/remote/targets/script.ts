// A team file's bootstrap and gate, run where the member works.
import { quote, saveLaunchFile } from '../../../tmux/script.ts';
import type { Home } from '../../record/home.ts';
import { farTarget } from '../../sessions/remote-target.ts';
import { type Address, siteOf } from '../../sessions/targets.ts';
import { runScript, type ScriptOptions, type ScriptResult } from '../../workspace/script.ts';

/** The rooms there runs it, so that there too nothing that it starts outlives it or its time. */
export async function runScriptThere(
  home: Home,
  member: Address,
  command: string,
  { cwd, env, timeoutMs, onLine }: ScriptOptions,
): Promise<ScriptResult> {
  const target = farTarget(home, member);
  const { argv } = await saveLaunchFile(target, {
    argv: ['rooms', 'remote', 'run', command, String(timeoutMs ?? 0)],
    cwd,
    env: { ...siteOf(home, member).env, ...env },
    cleanEnv: false,
  });
  const client = target.piped(argv);
  const options = { cwd: '/', env: client.env, timeoutMs, onLine };
  return runScript(client.argv.map(quote).join(' '), options);
}

/** A `~` in the team file was expanded for this machine, and means the target's own there. */
export function withUserFolder(
  env: Record<string, string>,
  here: string,
  there: string,
): Record<string, string> {
  const moved = (value: string) =>
    value.startsWith(`${here}/`) ? there + value.slice(here.length) : value;
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, moved(value)]));
}
