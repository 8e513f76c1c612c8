import { randomUUID } from 'node:crypto';
import { failure, isServerDown, literal, type Server, tmux, tryTmux } from './server.ts';

export type Pane = {
  /** `%12`. Ids return after a server restart, so find a pane by its tag before each use. */
  id: string;
  pid: number;
  session: string;
  /** Set on the one pane that `launch` started, and on no other. */
  tag: string;
  /** The same tag, seen from every pane of that session. */
  sessionTag: string;
  /** One line that the caller left with the pane. */
  note: string;
  /** Its program has ended, and the pane is kept so that its last output can be read. */
  dead: boolean;
  exitStatus?: number;
  /** It ended by a signal, so it has no exit status. */
  wasKilled?: boolean;
};

export const PANE_TAG = '@launched_pane';
export const SESSION_TAG = '@launched_session';
export const PANE_NOTE = '@launched_note';

const FIELDS = [
  'pane_id',
  'pane_pid',
  'pane_dead',
  'pane_dead_status',
  'pane_dead_signal',
  PANE_TAG,
  SESSION_TAG,
  'session_name',
  PANE_NOTE,
];

/** Every pane on the server, in one call. With no server there are none. */
export async function listPanes(server: Server): Promise<Pane[]> {
  const panes = await readPanes(server, []);
  const isUncollected = ({ tag, dead, exitStatus, wasKilled }: Pane) =>
    tag !== '' && dead && exitStatus === undefined && !wasKilled;
  // tmux now and then misses a program's end, and learns its status only when another one ends.
  return panes.some(isUncollected) ? readPanes(server, [['run-shell', 'true']]) : panes;
}

async function readPanes(server: Server, first: string[][]): Promise<Pane[]> {
  const format = FIELDS.map((field) => `#{${field}}`).join('\t');
  const reply = await tryTmux(server, [...first, ['list-panes', '-a', '-F', format]]);
  if (isServerDown(reply) || /server exited/.test(reply.stderr)) return [];
  if (reply.code !== 0) throw failure(reply);
  return reply.stdout.split('\n').filter(Boolean).map(parsePane);
}

function parsePane(line: string): Pane {
  const [id = '', pid, dead, status, signal, tag = '', sessionTag = '', session = '', note = ''] =
    line.split('\t');
  const ending = {
    dead: dead === '1',
    exitStatus: status ? Number(status) : undefined,
    wasKilled: Boolean(signal),
  };
  return { id, pid: Number(pid), session, tag, sessionTag, note, ...ending };
}

export async function leaveNote(server: Server, pane: Pane, note: string): Promise<void> {
  await tmux(server, [['set-option', '-p', '-t', pane.id, PANE_NOTE, note]]);
}

export type CaptureOptions = {
  colour?: boolean;
  /** Lines of scrollback to include above the visible screen. */
  history?: number;
  /** Gives a wrapped line as one. */
  unwrap?: boolean;
};

export async function capture(
  server: Server,
  pane: Pane,
  { colour, history = 0, unwrap }: CaptureOptions = {},
): Promise<string> {
  const flags = [...(colour ? ['-e'] : []), ...(unwrap ? ['-J'] : []), '-S', String(-history)];
  return (await tmux(server, [['capture-pane', '-p', ...flags, '-t', pane.id]])).trimEnd();
}

/** The panes' screens, in one call. Undefined for a pane whose id has passed to another. */
export async function captureAll(
  server: Server,
  panes: Pane[],
  colour: boolean,
): Promise<(string | undefined)[]> {
  // No screen can hold this, so none can pass for another's.
  const divider = randomUUID();
  const commands = panes.flatMap(({ id }) => [
    ['display-message', '-p', '-t', id, `${divider}#{${PANE_TAG}}`],
    ['capture-pane', '-p', ...(colour ? ['-e'] : []), '-t', id],
  ]);
  const [, ...parts] = (await tmux(server, commands)).split(divider);
  return panes.map(({ tag }, index) =>
    parts[index]?.startsWith(`${tag}\n`) ? parts[index].slice(tag.length + 1).trimEnd() : undefined,
  );
}

/** Presses named keys, such as `Escape`, first leaving the copy mode that would swallow them. */
export async function press(server: Server, pane: Pane, ...keys: string[]): Promise<void> {
  await tmux(server, [leaveCopyMode(pane), ['send-keys', '-t', pane.id, ...keys]]);
}

/** Pastes text and presses Enter. A paste carries any length, and no word of it is a key name. */
export async function typeLine(server: Server, pane: Pane, text: string): Promise<void> {
  const buffer = `line-${randomUUID()}`;
  const commands = [
    ['load-buffer', '-b', buffer, '-'],
    leaveCopyMode(pane),
    ['paste-buffer', '-dpr', '-b', buffer, '-t', pane.id],
    ['send-keys', '-t', pane.id, 'Enter'],
  ];
  await tmux(server, commands, text);
}

const leaveCopyMode = (pane: Pane) => ['copy-mode', '-q', '-t', pane.id];

/** Ends the session that `launch` made, or just the pane if it has been moved to another. */
export async function removePane(server: Server, pane: Pane): Promise<void> {
  const verb = pane.sessionTag === pane.tag ? 'kill-session' : 'kill-pane';
  const reply = await tryTmux(server, [[verb, '-t', pane.id]]);
  const isGone = isServerDown(reply) || /can't find|server exited/.test(reply.stderr);
  if (reply.code !== 0 && !isGone) throw failure(reply);
}

/** Gives the pane up: it runs on under another session name, and is never touched again. */
export async function releasePane(server: Server, pane: Pane, newName: string): Promise<void> {
  const isOwnSession = pane.sessionTag === pane.tag;
  const releaseSession = [
    ['set-option', '-u', '-t', pane.id, SESSION_TAG],
    ['set-option', '-u', '-t', pane.id, 'status-format'],
    ['rename-session', '-t', pane.id, literal(newName)],
  ];
  await tmux(server, [
    ['set-option', '-pu', '-t', pane.id, PANE_TAG],
    ['set-option', '-pu', '-t', pane.id, 'remain-on-exit'],
    ...(isOwnSession ? releaseSession : []),
  ]);
}
