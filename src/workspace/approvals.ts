// What the owner has said yes to in a repo, across its rooms. It is kept apart from the cards, so
// that writing a card's file by hand cannot move the base.
import { jsonHash } from '../base/hash.ts';
import { withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { type Approvals, approvalsFile } from '../state/files/workspace.ts';
import { locks } from '../state/locks.ts';
import { mainCheckout } from './ownership.ts';
import { commitsOnlyIn, contains } from './refs.ts';

export type Yes = Approvals['waiting'][number];
type CardName = Pick<Yes, 'room' | 'card'>;

const LANDINGS_KEPT = 500;

function keyOf(repo: string): string {
  return jsonHash([mainCheckout(repo)]);
}

function read(paths: Paths, repo: string): Approvals {
  return approvalsFile(paths, keyOf(repo)).read() ?? { waiting: [], landed: [] };
}

function update(paths: Paths, repo: string, edit: (old: Approvals) => Partial<Approvals>) {
  return withLock(locks.approvals(paths), () => {
    const old = read(paths, repo);
    approvalsFile(paths, keyOf(repo)).write({ ...old, ...edit(old) });
  });
}

function isFor({ room, card }: CardName): (yes: Yes) => boolean {
  return (yes) => yes.room === room && yes.card === card;
}

/** Whoever holds it may move the repo's base. */
export function landingLock(paths: Paths, repo: string): string {
  return locks.landing(paths, keyOf(repo));
}

/** In the order in which they were given. */
export function waitingYeses(paths: Paths, repo: string): Yes[] {
  return read(paths, repo).waiting;
}

export function findYes(paths: Paths, repo: string, name: CardName): Yes | undefined {
  return waitingYeses(paths, repo).find(isFor(name));
}

export function keepYes(paths: Paths, repo: string, yes: Yes): Promise<void> {
  return update(paths, repo, ({ waiting }) => ({
    waiting: [...waiting.filter((other) => !isFor(yes)(other)), yes],
  }));
}

export function forgetYes(paths: Paths, repo: string, name: CardName): Promise<void> {
  return update(paths, repo, ({ waiting }) => ({
    waiting: waiting.filter((other) => !isFor(name)(other)),
  }));
}

/** Call it before the base moves, so that nobody finds the commit there and takes it for a stranger's. */
export function noteApproved(paths: Paths, repo: string, commit: string): Promise<void> {
  return update(paths, repo, ({ landed }) => ({
    landed: [...landed, commit].slice(-LANDINGS_KEPT),
  }));
}

/** Whether the base got from one commit to the other by approved landings alone, or did not move. */
export async function movedOnlyByLandings(
  paths: Paths,
  repo: string,
  { from, to }: { from: string; to: string },
): Promise<boolean> {
  if (from === to) return true;
  if (!(await contains(repo, to, from))) return false;
  const moves = await commitsOnlyIn(repo, [to], [from], ['--first-parent']);
  const { landed } = read(paths, repo);
  return moves.every((commit) => landed.includes(commit));
}
