import { quote } from '../../../tmux/script.ts';
import { literal, tryTmux } from '../../../tmux/server.ts';
import { NOT_FOUND } from '../../../tmux/target.ts';
import type { Machine, Run } from '../common/adapter.ts';

const NOT_EXECUTABLE = 126;

/** What Claude Code needs to find a stored login. No key may go on a command line. */
const LOGIN_VARIABLES = ['PATH', 'HOME', 'USER', 'CLAUDE_CONFIG_DIR'];

type Fault = { text: string; fix: string };

/** A logged-out Claude Code starts as usual and fails only on its first turn, so ask first. */
export async function loginFault(run: Run, executable: string): Promise<Fault | undefined> {
  // With no answer, the start itself will show what is wrong.
  const { code, stdout = '' } =
    (await run([executable, 'auth', 'status']).catch(() => undefined)) ?? {};
  if (code === NOT_FOUND || code === NOT_EXECUTABLE) {
    return {
      text: `Claude Code (${executable}) was not found`,
      fix: 'Install it with `npm i -g @anthropic-ai/claude-code`, or set CLAUDE_ROOMS_CLAUDE to its path.',
    };
  }
  if (!/"loggedIn":\s*false/.test(stdout)) return undefined;
  return { text: 'Claude Code is not logged in', fix: 'Run `claude auth login`, then try again.' };
}

/**
 * Agents are children of the tmux server. On macOS, one that was started over ssh cannot read the
 * Keychain, so a login that works in this terminal fails there.
 */
export async function tmuxLoginFault(
  run: Run,
  executable: string,
  machine: Machine,
): Promise<Fault | undefined> {
  const { env } = machine;
  const variables = LOGIN_VARIABLES.flatMap((name) => (env[name] ? `${name}=${env[name]}` : []));
  const check = ['env', '-i', ...variables, executable, 'auth', 'status'];
  const script = literal(check.map(quote).join(' '));
  const ask = ['if-shell', script, 'display-message -p in', 'display-message -p out'];
  // With no server there is no answer, and the first agent will start one from this terminal.
  const reply = await tryTmux(machine, [ask]).catch(() => undefined);
  if (reply?.stdout.trim() !== 'out') return undefined;
  // A login by key fails this check everywhere, and agents are given the key.
  if ((await run(check)).code !== 0) return undefined;
  return {
    text: 'Claude Code is logged in here, but not inside the running tmux server',
    fix: 'A server started over ssh cannot read the macOS Keychain. Run `rooms down`, end that server, and run `rooms up` from a terminal on the Mac itself.',
  };
}
