// What a reviewer is given: the judged work's acceptance, Result and diff.
import { RoomsError } from '../base/errors.ts';
import { printable, shorten } from '../base/text.ts';
import { findBranch, lenientRoomRepo } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import type { Item } from '../room/item.ts';
import { acceptanceOf, resultOf } from '../room/item-sections.ts';
import { judgedBy, REVIEWED_COMMIT } from '../room/review-items.ts';
import type { Room } from '../room/room.ts';
import { type Verdict, verdictsOf } from '../room/verdicts.ts';
import { diffOf, itemRange } from '../workspace/diff.ts';
import { baseOf, findIntegration } from '../workspace/integration.ts';
import { forkPoint, shortCommit } from '../workspace/refs.ts';

/** About `length` characters at most. Whatever is cut is named with the command that gives it. */
export async function reviewBriefing(
  home: Home,
  room: Room,
  review: Item,
  length: number,
): Promise<string> {
  const judged = judgedBy(room, review);
  const commit = review.doc.field(REVIEWED_COMMIT);
  const subject = review.reviews ?? "the room's combined work";
  const holds = commit && ` Your worktree holds it, at ${shortCommit(commit)}.`;
  const rejection = review.reviews
    ? 'With `--verdict changes`, your findings go to its author as you wrote them.'
    : 'With `--verdict changes --send-back <ids>`, your findings go to the authors of those items.';
  const opening =
    `You judge ${subject}.${holds} Change nothing. End with ` +
    `\`rooms done . ${review.id} --verdict accept --done "<what you ran and found>"\`. ${rejection}`;
  const earlier = judged
    .flatMap(({ doc }) => verdictsOf(doc).findLast(({ by }) => by === review.id) ?? [])
    .at(0);
  const items = cut(
    judged.map(describeItem).join('\n\n'),
    length / 2,
    `rooms show . ${review.reviews ?? '<id>'}`,
  );
  const text = [opening, earlier && describeEarlier(review, earlier), items].filter(Boolean);
  const space = length - text.join('\n\n').length;
  const diff = await describeDiff(home, room, review, space).catch((error) => {
    if (!(error instanceof RoomsError)) throw error;
    return `Its diff could not be read: ${error.message}`;
  });
  return printable([...text, diff].filter(Boolean).join('\n\n'));
}

function describeItem({ id, title, doc }: Item): string {
  const { done, artifacts, unverified } = resultOf(doc);
  const result = Object.entries({ Done: done, Artifacts: artifacts, Unverified: unverified });
  return [
    `${id}: ${shorten(title, 160)}`,
    ...acceptanceOf(doc).map(({ text, ticked }) => `- [${ticked ? 'x' : ' '}] ${text}`),
    ...result.filter(([, text]) => text).map(([label, text]) => `${label}: ${text}`),
  ].join('\n');
}

function describeEarlier({ reviews }: Item, { verdict, commit, findings }: Verdict): string {
  const since = reviews && commit && ` \`git diff ${shortCommit(commit)}\` shows what is new.`;
  return `Your last verdict was ${verdict}: "${shorten(findings, 500)}"${since || ''}`;
}

async function describeDiff(home: Home, room: Room, review: Item, length: number) {
  const commit = review.doc.field(REVIEWED_COMMIT);
  const { repo } = (await findBranch(home, room, review.id)) ?? {};
  if (!repo || !commit || judgedBy(room, review).every(({ isResearch }) => isResearch)) return '';
  const roomRepo = await lenientRoomRepo(home, room, repo);
  const base = await baseOf(roomRepo);
  const { tip } = (await findIntegration(roomRepo)) ?? base;
  const id = review.reviews;
  const { summary, patch } = await diffOf(
    repo,
    id
      ? await itemRange(roomRepo, tip, { id, commit })
      : [await forkPoint(repo, base.tip, commit), commit],
  );
  const command = `rooms diff .${id ? ` ${id}` : ''}`;
  return `Its diff (${summary}):\n${cut(patch, length - 150, command)}`;
}

function cut(text: string, length: number, command: string): string {
  if (text.length <= length) return text;
  const end = Math.max(0, text.lastIndexOf('\n', length));
  return `${text.slice(0, end)}\n… Read the rest with \`${command}\`.`;
}
