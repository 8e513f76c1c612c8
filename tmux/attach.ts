// Ctrl+Q leaves a launched session. It lives in a key table that only those sessions use.
import type { Pane } from './panes.ts';
import { literal, type Server, tmux, tmuxArgv, tryTmux } from './server.ts';
import type { Command } from './target.ts';

const KEY_TABLE = 'launched';

/** A client that switched here switches back. One that attached detaches. */
const BIND_RETURN_KEY = [
  ...['bind-key', '-T', KEY_TABLE, 'C-q'],
  ...['if-shell', '-F', '#{client_last_session}', 'switch-client -l', 'detach-client'],
];

export function returnKeyCommands(session: string, title: string): string[][] {
  const name = literal(title).replaceAll('%', '%%');
  const bar = `#[align=left bold] ${name}#[align=right] Ctrl+Q#[nobold] goes back `;
  return [
    BIND_RETURN_KEY,
    ['set-option', '-t', session, 'key-table', KEY_TABLE],
    ['set-option', '-t', session, 'status', 'on'],
    ['set-option', '-t', session, 'status-style', 'reverse'],
    ['set-option', '-t', session, 'status-format[0]', bar],
  ];
}

/** The command that gives a terminal to the pane, from outside tmux or inside any server. */
export async function attachCommand(server: Server, pane: Pane): Promise<Command> {
  await inheritRootKeys(server);
  const { argv, env } = await server.target.interactive(
    tmuxArgv(server, [...focus(pane), ['attach-session', '-E', '-t', pane.id]]),
  );
  const { TMUX: _server, TMUX_PANE: _pane, ...outside } = env;
  return { argv, env: outside };
}

/** Moves the client that shows the caller's pane. False when the caller is not in this server. */
export async function switchClient(
  server: Server,
  pane: Pane,
  caller: NodeJS.ProcessEnv,
): Promise<boolean> {
  const socket = (await tmux(server, [['display-message', '-p', '#{socket_path}']])).trim();
  if (!caller.TMUX?.startsWith(`${socket},`) || !caller.TMUX_PANE) return false;
  const format = '#{client_activity} #{client_name}';
  const clients = await tmux(server, [['list-clients', '-t', caller.TMUX_PANE, '-F', format]]);
  const latest = clients.trim().split('\n').sort().at(-1)?.split(' ')[1];
  if (!latest) return false;
  await inheritRootKeys(server);
  await tmux(server, [...focus(pane), ['switch-client', '-E', '-c', latest, '-t', pane.id]]);
  return true;
}

const focus = (pane: Pane) => [
  ['select-window', '-t', pane.id],
  ['select-pane', '-t', pane.id],
];

/** A session's key table stands in for the root one, so the mouse and the user's keys are copied. */
async function inheritRootKeys(server: Server): Promise<void> {
  const { stdout } = await tryTmux(server, [['list-keys', '-T', 'root']]);
  const copies = stdout.replace(/^(bind-key\s+(?:-r\s+)?-T )root/gm, `$1${KEY_TABLE}`);
  await tryTmux(server, [['source-file', '-']], copies);
  await tmux(server, [BIND_RETURN_KEY]);
}
