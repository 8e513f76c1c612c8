import { type Frame, frameCommands } from './attach.ts';
import { lacksExtendedKeys, settleExtendedKeys } from './extended-keys.ts';
import { listPanes, PANE_NOTE, PANE_TAG, type Pane, SESSION_TAG } from './panes.ts';
import { type Program, saveLaunchFile } from './script.ts';
import { failure, isServerDown, literal, type Server, tmux, tryTmux } from './server.ts';

export type Launch = Program & {
  session: string;
  /** Marks the pane and its session as the caller's. Nothing without it is touched. */
  tag: string;
  /** The tags by which its last pane may be known. */
  formerTags: string[];
  note: string;
  frame: Frame;
};

/** Holds a new pane open until its options are set, so that a program that fails at once is seen. */
const PLACEHOLDER = ['/bin/sh', '-c', 'sleep 60'];
/** A placeholder's note. Another start takes that pane over, rather than open a second. */
const RESERVED = 'reserved';
const PRINT_ID = ['-P', '-F', '#{pane_id}'];

/** Starts a program in a tagged pane. The tag's old pane is reused, so whoever watches it stays. */
export async function launch(server: Server, spec: Launch): Promise<void> {
  const file = await saveLaunchFile(server.target, spec);
  try {
    const pane = await paneFor(server, spec);
    await tmux(server, [
      ['set-option', '-p', '-t', pane, 'remain-on-exit', 'on'],
      ['set-option', '-p', '-t', pane, PANE_TAG, spec.tag],
      ['set-option', '-p', '-t', pane, PANE_NOTE, spec.note],
      // Lets its notifications reach the terminal. tmux 3.2 has no such option, and always does.
      ['set-option', '-pq', '-t', pane, 'allow-passthrough', 'on'],
      ['clear-history', '-t', pane],
      ['respawn-pane', '-k', '-t', pane, ...file.argv],
    ]);
  } catch (error) {
    await server.target.run(['/bin/rm', '-f', file.path]).catch(() => {});
    throw error;
  }
}

async function paneFor(server: Server, spec: Launch): Promise<string> {
  const panes = await listPanes(server);
  const isOwn = (tag: string) => tag === spec.tag || spec.formerTags.includes(tag);
  const own =
    panes.find(({ tag }) => isOwn(tag)) ??
    panes.find(({ sessionTag, note }) => isOwn(sessionTag) && note === RESERVED);
  const host = own ?? panes.find(({ sessionTag }) => isOwn(sessionTag));
  if (!host) {
    const startsServer =
      panes.length === 0 && isServerDown(await tryTmux(server, [['list-sessions']]));
    const pane = await newSession(server, { ...spec, session: freeName(spec.session, panes) });
    // Someone else's server is changed only when they agree.
    if (startsServer && (await lacksExtendedKeys(server))) await settleExtendedKeys(server, true);
    return pane;
  }
  if (host.sessionTag !== spec.tag && isOwn(host.sessionTag)) {
    await tmux(server, [['set-option', '-t', host.id, SESSION_TAG, spec.tag]]);
  }
  if (own) return own.id;
  const session = `=${host.session}:`;
  const window = ['new-window', ...PRINT_ID, '-t', session, ...PLACEHOLDER];
  return (await tmux(server, [window, reserveNewPane(session)])).trim();
}

const reserveNewPane = (session: string) => [
  'set-option',
  '-p',
  '-t',
  session,
  PANE_NOTE,
  RESERVED,
];

/** Someone else's session may have the name, as when tmux-resurrect has restored it as a shell. */
function freeName(wanted: string, panes: Pane[]): string {
  const taken = new Set(panes.map(({ session }) => session));
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted}+${number}`;
  return name;
}

async function newSession(server: Server, spec: Launch, triesLeft = 3): Promise<string> {
  const session = `=${spec.session}:`;
  const place = ['-s', literal(spec.session), '-c', literal(spec.cwd), '-x', '120', '-y', '40'];
  const reply = await tryTmux(server, [
    ['new-session', '-d', ...PRINT_ID, ...place, ...PLACEHOLDER],
    ['set-option', '-t', session, SESSION_TAG, spec.tag],
    reserveNewPane(session),
    ['set-option', '-t', session, 'destroy-unattached', 'off'],
    ['set-option', '-t', session, 'detach-on-destroy', 'on'],
    ...frameCommands(session, spec.frame),
  ]);
  const pane = /^%\d+$/m.exec(reply.stdout)?.[0];
  if (reply.code === 0 && pane) return pane;
  // A server whose last session has just ended takes a moment to go.
  if (triesLeft > 0 && /server exited|lost server/.test(reply.stderr)) {
    return newSession(server, spec, triesLeft - 1);
  }
  throw failure(reply);
}
