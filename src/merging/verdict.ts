// Records a verdict, and acts on it: a rejection goes to the author, an acceptance to the lead.
import { refuse } from '../base/errors.ts';
import { listed, shorten } from '../base/text.ts';
import type { Change } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { findBranch } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import { fetchRemoteWork } from '../remote/targets/sync.ts';
import { type Item, MERGE_AGAIN, workerOf } from '../room/item.ts';
import { isHandedIn, judgedBy, REVIEW_AGAIN, REVIEWED_COMMIT } from '../room/review-items.ts';
import type { Room } from '../room/room.ts';
import { addVerdict, type Verdict, verdictsOf } from '../room/verdicts.ts';
import { contains, shortCommit } from '../workspace/refs.ts';
import { sendBack, wakesOnMessage } from './send-back.ts';

/** After this many rejections of one item by one reviewer, the lead should look. */
const MOST_REJECTIONS = 3;

const NEXT_PASS = 'The next pass starts by itself.';

/** The commit of an item that was judged, and whether the item has moved on from it. */
export type Judged = { id: string; commit: string; outdated: boolean };

/** `faulted` names the items at fault in the combined work. */
type Ruling = Pick<Verdict, 'verdict' | 'findings'> & { faulted?: string[] };

/** The commit that an item's work is at. Research has none. */
export async function commitOfWork(home: Home, room: Room, item: Item): Promise<string> {
  return (await findBranch(home, room, item.id))?.commit ?? item.merged;
}

/** What a review item's worktree holds. It runs git, so call it before taking the room's lock. */
export async function workSeenBy(context: Context, room: Room, review: Item): Promise<Judged[]> {
  const { home } = context;
  const branch = await findBranch(home, room, review.id);
  const seen = review.doc.field(REVIEWED_COMMIT) || branch?.commit;
  const found: Judged[] = [];
  for (const item of judgedBy(room, review)) {
    const { id, merged } = item;
    if (review.reviews) {
      await fetchRemoteWork(context, room.name, id, { orLastCopy: true });
      const current = await commitOfWork(home, room, item);
      const commit = current && (seen ?? current);
      found.push({ id, commit, outdated: commit !== current });
    } else if (merged && (!branch || !seen || (await contains(branch.repo, seen, merged)))) {
      found.push({ id, commit: merged, outdated: false });
    }
  }
  return found;
}

/**
 * A reviewer's rejection. Says whether the loop goes on without the lead: the author is sure to
 * wake, and rooms reopens the review when the work is handed in again.
 */
export async function rejectWork(
  change: Change,
  review: Item,
  { id, commit }: Judged,
  findings: string,
): Promise<boolean> {
  const item = await change.item(id);
  const earlier = verdictsOf(item.doc).filter(
    ({ by, verdict }) => by === review.id && verdict === 'changes',
  );
  // It has said so already, with `rooms review`.
  const isRepeat = earlier.at(-1)?.commit === commit && !isHandedIn(item);
  const count = earlier.length + (isRepeat ? 0 : 1);
  const loops = count < MOST_REJECTIONS && item.state !== 'dropped';
  const isQuiet = loops && item.state !== 'todo' && wakesOnMessage(change, item);
  review.doc.setField(REVIEW_AGAIN, loops ? 'yes' : '');
  change.save(review);
  if (isRepeat) return isQuiet;

  addVerdict(item.doc, { verdict: 'changes', by: review.id, commit, findings });
  change.save(item);
  const reason = `${review.id} asks for changes${commit && ` to ${shortCommit(commit)}`}: ${findings}`;
  if (isHandedIn(item)) {
    const wasMerged = item.merged !== '';
    await sendBack(change, item, { cause: 'review', reason }, '', { isQuiet });
    // The combined work has the fix only once it is merged.
    if (loops && wasMerged && !review.reviews) item.doc.setField(MERGE_AGAIN, 'yes');
  } else if (item.state !== 'dropped') {
    change.announce({ to: workerOf(item), kind: 'warning', text: reason, about: id });
  }
  return isQuiet;
}

export type Verdicted = {
  /** One or two sentences, which the reviewer reads too. */
  summary: string;
  /** The lead's next command. A reviewer that was shown it would try it, and be refused. */
  forLead?: string;
  /** Rooms takes the next step, so the lead need not wake. */
  isQuiet: boolean;
};

/** Acts on the verdict with which a review item ends. */
export function giveVerdict(
  change: Change,
  review: Item,
  seen: Judged[],
  ruling: Ruling,
): Promise<Verdicted> {
  review.doc.setField('verdict', ruling.verdict);
  return (ruling.verdict === 'accept' ? accept : reject)(change, review, seen, ruling);
}

async function noteOnEach(change: Change, review: Item, seen: Judged[], ruling: Ruling) {
  const items: Item[] = [];
  for (const { id, commit } of seen) {
    const item = await change.item(id);
    addVerdict(item.doc, { ...ruling, by: review.id, commit });
    change.save(item);
    items.push(item);
  }
  return items;
}

async function reject(change: Change, review: Item, seen: Judged[], ruling: Ruling) {
  const { findings, faulted = [] } = ruling;
  const ids = seen.map(({ id }) => id);
  const stray = faulted.find((id) => !ids.includes(id));
  if (stray) {
    const fix = ids.length > 0 ? `Name ${listed(ids, 'or')}.` : 'Leave out --send-back.';
    refuse(`${shorten(stray, 20)} is not in what ${review.id} judges. ${fix}`);
  }
  const lookAgain = `For another pass: \`rooms review ${change.name} ${review.id} --changes "Look again"\`.`;
  const back = seen.length === 1 ? seen : seen.filter(({ id }) => faulted.includes(id));
  if (back.length === 0) {
    await noteOnEach(change, review, seen, ruling);
    const summary = 'It asks for changes, and names no item to send back.';
    return { summary, forLead: lookAgain, isQuiet: false };
  }
  const quiet: boolean[] = [];
  for (const work of back) quiet.push(await rejectWork(change, review, work, findings));
  const summary = `Its findings went to ${listed(back.map(({ id }) => id))}.`;
  const isQuiet = !quiet.includes(false);
  return review.doc.field(REVIEW_AGAIN)
    ? { summary: `${summary} ${NEXT_PASS}`, isQuiet }
    : { summary, forLead: lookAgain, isQuiet };
}

async function accept(change: Change, review: Item, seen: Judged[], ruling: Ruling) {
  const items = await noteOnEach(change, review, seen, ruling);
  const [item] = items;
  const said = (summary: string, forLead?: string) => ({ summary, forLead, isQuiet: false });
  if (review.doc.field(REVIEW_AGAIN)) review.doc.setField(REVIEW_AGAIN, '');
  if (item?.state === 'dropped') return said(`It accepts ${item.id}, which is dropped.`);
  if (seen.some(({ outdated }) => outdated) || !items.every(isHandedIn)) {
    review.doc.setField(REVIEW_AGAIN, 'yes');
    const summary = `It accepts what it saw, but the work has moved on. ${NEXT_PASS}`;
    return { summary, isQuiet: true };
  }
  if (!review.reviews || !item) {
    return said(
      'It accepts the combined work.',
      `Next: \`rooms land ${change.name} --summary "…"\`.`,
    );
  }
  item.doc.setField('state', 'done');
  change.log(item, `accepted by ${review.id}`);
  if (item.merged || item.isResearch) return said(`It accepts ${item.id}.`);
  return said(`It accepts ${item.id}.`, `Next: \`rooms merge ${change.name} ${item.id}\`.`);
}
