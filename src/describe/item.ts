import { listed } from '../base/text.ts';
import { type Item, isOpen, workerOf } from '../room/item.ts';
import { bulletsOf } from '../room/item-sections.ts';
import { journeyOf, type Stage } from '../room/journey.ts';
import { waitsFor } from '../room/plan.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import { type Phrase, phrase, type Tone } from './phrase.ts';
import { gateOf, sessionOf } from './session.ts';

/** How far an item has come, corrected by what its worker is really doing. */
export type ItemStage = Stage | 'stalled';

/** This is also the page's JSON. */
export type ItemDescription = {
  stage: ItemStage;
  /** The stage in words. */
  label: Phrase;
  /** The one thing most worth knowing besides. */
  note?: Phrase;
  is_finished: boolean;
  /** Lower for an item that needs attention sooner. */
  rank: number;
};

/** Those that most need attention come first. */
const STAGES: Record<ItemStage, Tone> = {
  stalled: 'bad',
  blocked: 'bad',
  review: 'special',
  accepted: 'special',
  doing: 'good',
  todo: 'faint',
  merged: 'accent',
  pull_request: 'accent',
  landed: 'faint',
  done: 'faint',
  dropped: 'faint',
};
const BY_ATTENTION = Object.keys(STAGES);
const STALLED = { stage: 'stalled', words: 'stalled' } as const;

export function describeItem(view: RoomView, item: Item): ItemDescription {
  const { stage, words } = whyStalled(view, item) ? STALLED : journeyOf(view, item);
  const label = phrase(words, STAGES[stage]);
  const rank = BY_ATTENTION.indexOf(stage);
  return { stage, label, note: noteOn(view, item), is_finished: !isOpen(item), rank };
}

export function whyStalled(view: RoomView, item: Item): string | undefined {
  if (item.state !== 'doing' || item.isChat || gateOf(view, item.id)) return undefined;
  const session = sessionOf(view, workerOf(item));
  if (!session || session.willWake || session.queued) return undefined;
  if (session.lost) return 'worker lost';
  if (session.state === 'not_open') return session.down ? 'worker shut down' : 'worker ended';
  if (session.state === 'limited' || session.needsPerson) return session.waitingFor ?? 'stopped';
  return session.silent && session.state === 'idle' ? 'no report' : undefined;
}

function noteOn(view: RoomView, item: Item): Phrase | undefined {
  if (gateOf(view, item.id)) return phrase('gate running', 'accent');
  const stall = whyStalled(view, item);
  if (stall) return phrase(stall, 'bad');
  const rivals = view.conflicts.flatMap(({ items }) =>
    items.includes(item.id) ? items.filter((id) => id !== item.id) : [],
  );
  if (rivals.length > 0) return phrase(`≠ conflicts ${listed(rivals)}`, 'bad');
  if (item.state === 'todo') return noteBeforeStart(view, item);
  const need = item.state === 'blocked' && (item.waiting || bulletsOf(item.doc, 'Needs').at(-1));
  return need ? phrase(need, 'bad') : undefined;
}

function noteBeforeStart(view: RoomView, item: Item): Phrase {
  const { queued, queuePlace } = sessionOf(view, workerOf(item)) ?? {};
  if (queued) return phrase(queuePlace ? `queued #${queuePlace}` : 'queued', 'faint');
  const hold = view.plan.holds.get(item.id);
  if (hold) return phrase(`held by ${hold}`, 'warn');
  const first = waitsFor(view.room, item);
  if (first.length > 0) return phrase(`after ${first.join(' ')}`, 'faint');
  return view.room.brief.paused ? phrase('paused', 'faint') : phrase('ready', 'accent');
}
