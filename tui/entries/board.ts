import { wavesOf } from '../../src/room/graph.ts';
import { type Item, isOpen } from '../../src/room/item.ts';
import { journeyOf } from '../../src/room/journey.ts';
import { hasNoLead } from '../../src/room/next-steps.ts';
import { describePullRequest } from '../../src/room/pull-request.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { type Entry, keyOf, section } from './entry.ts';
import { byStatus, roomEntry } from './rooms.ts';

/** One room shows its whole plan. Several show only what is under way. */
export function boardEntries(views: RoomView[]): Entry[] {
  const open = views.filter(({ status }) => status !== 'done');
  const [only, ...others] = views.length === 1 ? views : open;
  if (only && others.length === 0) return wholePlan(only);
  return byStatus(open).flatMap((view) => [
    roomEntry(view),
    ...pullRequestNotes(view),
    ...itemEntries(
      view,
      wavesOf(view.room)
        .flat()
        .filter((item) => isUnderWay(view, item)),
    ),
  ]);
}

/** Merged work is left out where a lead may have dozens of items, but is all there is to a job. */
function isUnderWay(view: RoomView, item: Item): boolean {
  if (isOpen(item)) return true;
  const { stage } = journeyOf(view, item);
  return (
    stage === 'accepted' || (hasNoLead(view.room) && ['merged', 'pull_request'].includes(stage))
  );
}

function wholePlan(view: RoomView): Entry[] {
  const { name, head, prd, refinements } = view.room;
  const note = head?.doc.preamble().trim() || head?.phase;
  const documents = [...(prd ? [prd] : []), ...refinements].map(
    (record): Entry => ({ kind: 'document', key: keyOf(name, record.id), view, record }),
  );
  return [
    roomEntry(view),
    ...pullRequestNotes(view),
    ...(note ? [{ kind: 'note', key: keyOf(name, 'note'), text: note } as const] : []),
    ...documents,
    ...wavesOf(view.room).flatMap((wave, index) =>
      section(`Wave ${index + 1}`, itemEntries(view, wave)),
    ),
  ];
}

/** Each open pull request's link, after its state unless the room's own row gives that. */
function pullRequestNotes({ room, sentence, pullRequests }: RoomView): Entry[] {
  return pullRequests
    .filter(({ state }) => state === 'open')
    .flatMap((pull) => [describePullRequest(pull), pull.url])
    .filter((text) => !sentence.includes(text))
    .map((text) => ({ kind: 'note', key: keyOf(room.name, text), text }));
}

function itemEntries(view: RoomView, items: Item[]): Entry[] {
  return items.map((item) => ({ kind: 'item', key: keyOf(view.room.name, item.id), view, item }));
}
