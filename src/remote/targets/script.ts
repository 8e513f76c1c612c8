// A team file's bootstrap and gate, run where the member works.
import { quote, saveLaunchFile } from '../../../tmux/script.ts';
import type { Home } from '../../record/home.ts';
import { machineOf } from '../../sessions/machine.ts';
import { remoteTarget } from '../../sessions/remote-target.ts';
import type { Address } from '../../sessions/targets.ts';
import { runScript, type ScriptOptions, type ScriptResult } from '../../workspace/script.ts';

/** Runs it through the remote rooms, which kills its children when it ends or times out. */
export async function runScriptOnTarget(
  home: Home,
  member: Address,
  command: string,
  { cwd, env, timeoutMs, onLine }: ScriptOptions,
): Promise<ScriptResult> {
  const target = remoteTarget(home, member);
  const { argv } = await saveLaunchFile(target, {
    argv: ['rooms', 'remote', 'run', command, String(timeoutMs ?? 0)],
    cwd,
    env: { ...machineOf(home, member).env, ...env },
    cleanEnv: false,
  });
  const client = target.piped(argv);
  const options = { cwd: '/', env: client.env, timeoutMs, onLine };
  return runScript(client.argv.map(quote).join(' '), options);
}

/** A `~` in the team file was expanded on the host. This swaps in the target's home folder. */
export function withUserFolder(
  env: Record<string, string>,
  hostFolder: string,
  targetFolder: string,
): Record<string, string> {
  const moved = (value: string) =>
    value.startsWith(`${hostFolder}/`) ? targetFolder + value.slice(hostFolder.length) : value;
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, moved(value)]));
}
