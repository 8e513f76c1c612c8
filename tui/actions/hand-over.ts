// Leaving the dashboard for a while: for a session, an editor, a command or the shell.
import { setTimeout as sleep } from 'node:timers/promises';
import { refuse } from '../../src/base/errors.ts';
import { roomsCommand } from '../../src/base/install.ts';
import { printable, shorten } from '../../src/base/text.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Program } from '../terminal/relay.ts';
import { call } from './perform.ts';

export type MemberAddress = { room: string; member: string };

const SUSPEND_TIMEOUT_MS = 5000;
/** The heading, its first argument, sets the output apart from that of earlier commands. */
const THEN_WAIT = `trap : INT; printf '\\n%s\\n' "$1"; shift; "$@"; printf '\\nPress Enter to go back. '; read -r _ || :`;

/** An answer in its undo window is sent first, since the owner cannot undo it from elsewhere. */
export async function handOver(app: Dashboard, program: Program): Promise<void> {
  void app.outbox.flush();
  app.guard.turnOff();
  const { code, lastOutput } = await app.terminal
    .lend(program)
    .finally(() => app.guard.awaitQuiet());
  void app.live.refresh();
  if (code === 0) return;
  const said = shorten(lastOutput.trim().split('\n').at(-1) ?? '', 200);
  refuse(`${program.argv[0]} ended with status ${code}${said && `: ${said}`}`);
}

/**
 * @param onReturn Runs once the owner is back from the session.
 * @param extendedKeys The owner's answer, when tmux had to be asked about.
 */
export async function attach(
  app: Dashboard,
  address: MemberAddress,
  onReturn?: () => void,
  extendedKeys?: boolean,
): Promise<void> {
  const label = `Attaching to ${address.member}`;
  const { question, ...program } = await call(app, label, 'attachTo', { ...address, extendedKeys });
  // After a slow start, do not take the terminal if the owner has begun to type something else.
  if (!app.overlays.isOnScreen) return app.status.say(`${address.member} is ready.`);
  if (!question) return handOver(app, program).then(onReturn);
  const answer = (isWanted: boolean) => () => attach(app, address, onReturn, isWanted);
  app.overlays.menu('Shift+Enter', question, [
    { key: 'n', label: 'No, leave tmux as it is', run: answer(false) },
    { key: 'y', label: 'Turn it on', run: answer(true) },
  ]);
}

export function thenWait(heading: string, argv: string[]): string[] {
  return ['sh', '-c', THEN_WAIT, 'sh', printable(heading), ...argv];
}

/** Runs a command of the command line, and leaves its output up until Enter. */
export function runCommand(app: Dashboard, words: string[]): Promise<void> {
  const { home, cwd } = app.context;
  return handOver(app, {
    argv: thenWait(`$ rooms ${words.join(' ')}`, roomsCommand(...words)),
    env: home.env,
    cwd,
  });
}

/** Splits on spaces outside quotes. An apostrophe in a word is no quote. No shell sees the result. */
export function wordsOf(commandLine: string): string[] {
  const words = commandLine.match(/(?:"[^"]*"|(?<=^|[\s=])'.*?'(?!\p{L})|\S)+/gu) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|(?<=^|=)'(.*?)'(?!\p{L})/gu, '$1$2'));
}

/** Waits for running jobs first, since a stopped process keeps its locks and blocks the agents. */
export async function suspend(app: Dashboard): Promise<void> {
  const settled = app.outbox.flush().then(() => app.status.settled());
  await Promise.race([settled, sleep(SUSPEND_TIMEOUT_MS, undefined, { ref: false })]);
  const [job] = app.status.jobs.get();
  if (job) return app.status.say(`${job.label}… Suspend once that is done.`, 'hint');
  app.terminal.suspend();
  app.guard.awaitQuiet();
}
