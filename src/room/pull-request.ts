// A room's pull requests. Each is recorded on the land card that opened it, as `pr_url` and
// `pr_state`. Its checks and reviews are only observed, so they come with the room's activity.
import { listed, plural, shorten } from '../base/text.ts';
import { type Card, choicesOf } from './card.ts';
import type { Room } from './room.ts';

/** What GitHub last said of an open pull request. */
export type PullRequestStatus = {
  url: string;
  draft: boolean;
  /** `failed` has the checks' names. */
  checks: { passed: number; pending: number; failed: string[] };
  review: 'none' | 'required' | 'changes_requested' | 'approved';
  conflicts: boolean;
  /** How many comments are from people without write access, whose words only the owner sees. */
  outside_comments: number;
};

/** The JSON of `rooms status` and of the page. The status is absent until GitHub has been asked. */
export type PullRequest = Partial<PullRequestStatus> & {
  url: string;
  number: number;
  state: 'open' | 'merged' | 'closed';
  /** The land card that opened it. */
  card: string;
  branch: string;
};

/** An address that is safe to show as a link. */
const ADDRESS = /^https?:\/\/[\w.:/-]+\/pull\/(\d+)$/;

export function pullRequestOn({ id, type, doc }: Card): PullRequest | undefined {
  if (type !== 'land') return undefined;
  const url = doc.field('pr_url');
  const number = ADDRESS.exec(url)?.[1];
  if (!number) return undefined;
  const state = (['merged', 'closed'] as const).find((it) => it === doc.field('pr_state'));
  const branch = doc.field('pr_branch');
  return { url, number: Number(number), state: state ?? 'open', card: id, branch };
}

/** Oldest first. One that was closed and then opened again counts once. */
export function pullRequestsOf(room: Room, statuses: PullRequestStatus[] = []): PullRequest[] {
  const byAddress = new Map<string, PullRequest>();
  for (const pull of room.cards.flatMap((card) => pullRequestOn(card) ?? [])) {
    const status = pull.state === 'open' && statuses.find(({ url }) => url === pull.url);
    byAddress.set(pull.url, { ...status, ...pull });
  }
  return [...byAddress.values()];
}

/** The land cards whose pull requests are open: at most one for each repo. */
export function cardsWithOpenPullRequest(room: Room): Card[] {
  return room.cards.filter((card) => pullRequestOn(card)?.state === 'open');
}

export function hasOpenPullRequest(room: Room): boolean {
  return cardsWithOpenPullRequest(room).length > 0;
}

const REVIEW_WORDS = {
  none: 'not reviewed',
  required: 'needs a review',
  changes_requested: 'changes requested',
  approved: 'approved',
};

/** `Pull request #12: 1 check failed (lint), approved`. Every front end puts the link beside it. */
export function describePullRequest(pull: PullRequest): string {
  const { number, state, draft, checks, review, conflicts, outside_comments: outside } = pull;
  const parts = [
    state === 'merged' && 'merged',
    state === 'closed' && 'closed without merging',
    draft && 'draft',
    checks && describeChecks(checks),
    review && REVIEW_WORDS[review],
    conflicts && 'has a conflict',
    outside && plural(outside, 'outside comment'),
  ];
  return `Pull request #${number}: ${parts.filter(Boolean).join(', ') || 'open'}`;
}

function describeChecks({ passed, pending, failed }: PullRequestStatus['checks']): string {
  const names = failed.map((name) => shorten(name, 30));
  if (failed.length > 0) {
    return `${plural(failed.length, 'check')} failed (${listed(names, 'and', 3)})`;
  }
  if (pending > 0) return `${plural(pending, 'check')} running`;
  return passed > 0 ? 'checks passed' : 'no checks';
}

/** Why no agent gets someone's words. It follows their name. */
export function describeAccess(isUnknown: boolean | undefined): string {
  return isUnknown ? 'may have write access, but GitHub would not say' : 'has no write access';
}

/** Whether one of a land card's options opens a pull request: `a` by the team file, or else `c`. */
export function offersPullRequest(card: Card): boolean {
  const { type, doc } = card;
  if (type !== 'land' || doc.field('updates') || !doc.field('repo')) return false;
  return doc.field('land') === 'pr' || choicesOf(card).length > 2;
}
