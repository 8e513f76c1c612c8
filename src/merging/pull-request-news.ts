// Passes on what is new on an open pull request. Each piece is a message with a key, written in
// one change with all that it sets off, so it arrives once whenever rooms is killed.
import { listed } from '../base/text.ts';
import { type Change, changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { fetchBranch } from '../github/branches.ts';
import { type Comment, readComments } from '../github/comments.ts';
import {
  checkFeedback,
  checkKey,
  commentFeedback,
  commentKey,
  commentText,
  conflictFeedback,
  conflictKey,
  type Feedback,
} from '../github/feedback.ts';
import type { GitHub } from '../github/gh.ts';
import type { Check, Observed } from '../github/observe.ts';
import { messagesAfter } from '../messages/log.ts';
import type { Card } from '../room/card.ts';
import { workerOf } from '../room/item.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { describeAccess } from '../room/pull-request.ts';
import { isActive, type Room } from '../room/room.ts';
import type { SeenPullRequest } from '../state/files/github.ts';
import { sendBack } from './send-back.ts';

/** `card` is the land card that opened it. */
export type Followed = { github: GitHub; room: Room; card: Card; pull: Observed };

/** A matrix of checks mostly fails for one reason. */
const MOST_LOGS = 3;

/** Gives what to remember of it. A paused room hears nothing until it is resumed. */
export async function passOnNews(
  context: Context,
  followed: Followed,
  last: SeenPullRequest | undefined,
): Promise<SeenPullRequest> {
  const { github, room, card, pull } = followed;
  let { commentsVersion = '', outside = [] } = last ?? {};
  if (isActive(room)) {
    const isStale = pull.commentsVersion !== commentsVersion;
    const comments = isStale ? await readComments(github, pull) : [];
    await tellOnce(context, followed, comments);
    commentsVersion = pull.commentsVersion;
    if (isStale) {
      outside = comments
        .filter(({ isTrusted }) => !isTrusted)
        .map((comment) => ({
          author: comment.author,
          url: comment.url,
          text: commentText(comment),
          access_unknown: comment.isAccessUnknown || undefined,
        }));
    }
  }
  const named = (...results: Check['result'][]) =>
    pull.checks.filter(({ result }) => results.includes(result)).map(({ name }) => name);
  const status = {
    url: card.doc.field('pr_url'),
    draft: pull.draft,
    checks: {
      passed: named('passed').length,
      pending: named('pending').length,
      failed: named('failed', 'stopped'),
    },
    review: pull.review,
    conflicts: pull.conflicts ?? last?.status.conflicts ?? false,
    outside_comments: outside.length,
  };
  return { status, commentsVersion, outside };
}

export function keysInLog({ home }: Context, room: string): Set<string | undefined> {
  return new Set(messagesAfter(home, room, 0).map(({ key }) => key));
}

async function tellOnce(context: Context, followed: Followed, all: Comment[]): Promise<void> {
  const { github, room, card, pull } = followed;
  const told = keysInLog(context, room.name);
  const comments = all.filter((comment) => !told.has(commentKey(comment)));
  const failed = pull.checks.filter(
    (it) => it.result === 'failed' && !told.has(checkKey(pull, it)),
  );

  const feedback = comments.filter(isForAgent).map((comment) => commentFeedback(pull, comment));
  for (const [index, check] of failed.entries()) {
    feedback.push(await checkFeedback(github, pull, check, index < MOST_LOGS));
  }
  if (pull.conflicts && !told.has(conflictKey(pull))) {
    const remote = card.doc.field('pr_base_remote');
    await fetchBranch({ repo: card.doc.field('repo'), remote, branch: pull.base });
    feedback.push(conflictFeedback(pull, `${remote}/${pull.base}`));
  }
  if (feedback.length + comments.length === 0) return;

  await changeRoom(context, room.name, async (change) => {
    const keys = keysInLog(context, room.name);
    for (const comment of comments.filter((it) => !isForAgent(it) && !keys.has(commentKey(it)))) {
      tellOwner(change, followed, comment);
    }
    const fresh = feedback.filter(({ key }) => !keys.has(key));
    if (fresh.length > 0) await tellAgent(change, followed, fresh);
  });
}

/** "Looks good" asks for nothing, so it is not worth a model's turn. */
function isForAgent({ isTrusted, verdict, lines }: Comment): boolean {
  const asksNothing = verdict === 'DISMISSED' || (verdict === 'APPROVED' && lines.length === 0);
  return isTrusted && !asksNothing;
}

/** Agents can read the log, so an outsider's words, and the link to them, stay out of it. */
function tellOwner(change: Change, { card, pull }: Followed, comment: Comment): void {
  const { author, isTrusted, isAccessUnknown } = comment;
  const text = isTrusted
    ? `${author} reviewed pull request #${pull.number}.\n${commentText(comment)}`
    : `${author}, who ${describeAccess(isAccessUnknown)}, commented on pull request #${pull.number}. The owner reads it with \`rooms pr ${change.name}\`.`;
  const key = commentKey(comment);
  change.announce({ from: 'rooms', to: 'owner', kind: 'status', text, about: card.id, key });
}

async function tellAgent(
  change: Change,
  { card, pull }: Followed,
  news: Feedback[],
): Promise<void> {
  const room = await change.room();
  const item = hasNoLead(room)
    ? room.items.findLast(({ state }) => state !== 'dropped')
    : undefined;
  const to = item ? workerOf(item) : 'lead';
  const next = `Have it fixed and merged, then run \`rooms land ${room.name}\`, which pushes to the same pull request.`;
  for (const { key, text } of news) {
    const whole = item || key !== news.at(-1)?.key ? text : `${text}\n\n${next}`;
    change.announce({ from: 'rooms', to, kind: 'warning', text: whole, about: card.id, key });
  }
  if (item?.state !== 'review' && item?.state !== 'done') return;
  const headlines = [...new Set(news.map(({ headline }) => headline))];
  const reason = `On pull request #${pull.number}, ${listed(headlines, 'and', 4)}.`;
  const advice = 'Do not push: rooms does that. If nothing needs changing, say why in your report.';
  await sendBack(change, item, { cause: 'review', reason }, advice);
}
