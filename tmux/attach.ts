// One key leaves a launched session. It lives in a key table that only those sessions use.
import type { Pane } from './panes.ts';
import { literal, type Server, tmux, tmuxArgv, tryTmux } from './server.ts';
import type { Command } from './target.ts';

/** `title` is shown in the session's status bar. `returnKey` is a name such as `Ctrl+Q` or `F12`. */
export type Frame = { title: string; returnKey: string };

const tmuxName = (key: string) => key.toLowerCase().replace('ctrl+', 'C-').replace(/^f/, 'F');

/** Each return key has a table of its own, so that one which was given up does not linger. */
const tableFor = (key: string) => `launched-${Buffer.from(key).toString('hex')}`;

function bindKeys(returnKey: string): string[][] {
  const bind = ['bind-key', '-T', tableFor(returnKey)];
  // A client that switched here switches back. One that attached detaches.
  const leave = ['if-shell', '-F', '#{client_last_session}', 'switch-client -l', 'detach-client'];
  return [
    [...bind, tmuxName(returnKey), ...leave],
    // A line feed is a new line to an agent, even to one that never asked for extended keys.
    [...bind, 'S-Enter', 'send-keys', '-H', '0a'],
  ];
}

/** @param prefix tmux's own prefix key, which wins over any key table. */
export function frameCommands(
  session: string,
  { title, returnKey }: Frame,
  prefix?: string,
): string[][] {
  const isPrefix = prefix === tmuxName(returnKey);
  const way = isPrefix ? `${returnKey} is tmux's prefix, so ${returnKey} d` : returnKey;
  const name = literal(title).replaceAll('%', '%%');
  const bar = `#[align=left bold] ${name}#[align=right] ${way}#[nobold] goes back `;
  return [
    ...bindKeys(returnKey),
    ['set-option', '-t', session, 'key-table', tableFor(returnKey)],
    ['set-option', '-t', session, 'status', 'on'],
    ['set-option', '-t', session, 'status-style', 'reverse'],
    ['set-option', '-t', session, 'status-format[0]', bar],
  ];
}

/** The command that gives a terminal to the pane, from outside tmux or inside any server. */
export async function attachCommand(server: Server, pane: Pane, frame: Frame): Promise<Command> {
  await renewFrame(server, pane, frame);
  const commands = [...focus(pane), ['attach-session', '-E', '-t', pane.id]];
  const { argv, env } = await server.target.interactive(
    tmuxArgv(server, commands, ['-T', 'extkeys']),
  );
  const { TMUX: _server, TMUX_PANE: _pane, ...outside } = env;
  return { argv, env: outside };
}

/** Moves the client that shows the caller's pane. False when the caller is not in this server. */
export async function switchClient(
  server: Server,
  pane: Pane,
  frame: Frame,
  caller: NodeJS.ProcessEnv,
): Promise<boolean> {
  const socket = (await tmux(server, [['display-message', '-p', '#{socket_path}']])).trim();
  if (!caller.TMUX?.startsWith(`${socket},`) || !caller.TMUX_PANE) return false;
  const format = '#{client_activity} #{client_name}';
  const clients = await tmux(server, [['list-clients', '-t', caller.TMUX_PANE, '-F', format]]);
  const latest = clients.trim().split('\n').sort().at(-1)?.split(' ')[1];
  if (!latest) return false;
  await renewFrame(server, pane, frame);
  await tmux(server, [...focus(pane), ['switch-client', '-E', '-c', latest, '-t', pane.id]]);
  return true;
}

const focus = (pane: Pane) => [
  ['select-window', '-t', pane.id],
  ['select-pane', '-t', pane.id],
];

/** The return key may have been rebound since the session began. */
async function renewFrame(server: Server, pane: Pane, frame: Frame): Promise<void> {
  const { returnKey } = frame;
  const { stdout } = await tryTmux(server, [
    ['display-message', '-p', '-t', pane.id, '#{prefix}'],
    ['list-keys', '-T', 'root'],
  ]);
  const [prefix, ...rootKeys] = stdout.split('\n');
  // A session's key table stands in for the root one, so the mouse and the user's keys are copied.
  const copies = rootKeys.map((line) =>
    line.replace(/^(bind-key\s+(?:-r\s+)?-T )root/, `$1${tableFor(returnKey)}`),
  );
  await tryTmux(server, [['source-file', '-']], copies.join('\n'));
  const isOwnSession = pane.sessionTag === pane.tag;
  await tmux(server, isOwnSession ? frameCommands(pane.id, frame, prefix) : bindKeys(returnKey));
}
