// What the lead should put right. None of it changes the room's status by itself.
import { HOUR } from '../base/time.ts';
import { documentIdOf, isUndecided } from './card.ts';
import { answerOf } from './card-sections.ts';
import { cycleIn, prerequisitesOf } from './graph.ts';
import { type Item, isOpen, workerOf } from './item.ts';
import { bulletsOf } from './item-sections.ts';
import { hasDrifted, type Prd, type Refinement } from './prd.ts';
import { timeIn } from './record.ts';
import { bindingSet, itemIn, type Room } from './room.ts';
import type { Facts } from './status.ts';
import { type MaybeWarning, onlyWarnings, type Warning } from './warning.ts';

export function warningsOf(facts: Facts): Warning[] {
  const { room } = facts;
  const unreadable = room.problems.map(
    ({ file, cause }): Warning => ({ kind: 'unreadable', path: `${room.name}/${file}`, cause }),
  );
  if (room.brief.closed) return unreadable;
  const cycle = cycleIn(room);
  return onlyWarnings([
    ...unreadable,
    cycle && { kind: 'dependency_cycle', ids: cycle },
    ...room.items.filter(isOpen).flatMap((item) => itemWarnings(facts, item)),
    ...room.cards.flatMap(({ lintWarnings = [] }) => lintWarnings),
    ...bindingSet(room).map((record) => agreementWarning(room, record)),
    ...(room.brief.lintWarnings ?? []),
    ...(room.head?.lintWarnings ?? []),
  ]);
}

function itemWarnings(facts: Facts, item: Item): MaybeWarning[] {
  const { id, state, lintWarnings = [] } = item;
  const unknown = prerequisitesOf(item).filter((other) => !itemIn(facts.room, other));
  return [
    ...unknown.map((dependency): Warning => ({ kind: 'unknown_dependency', id, dependency })),
    ...lintWarnings,
    state === 'doing' && doingWarning(facts, item),
    state === 'review' && reviewWarning(facts, item),
    state === 'blocked' && needWarning(facts.room, item),
  ];
}

function doingWarning({ activity, now }: Facts, item: Item): MaybeWarning {
  const { id, agent, started, capHours } = item;
  const session = activity.sessions.find(({ member }) => member === workerOf(item));
  if (agent === '' && !session) return { kind: 'no_agent', id };
  if (!started || !capHours || session?.state === 'limited') return undefined;
  const takenMs = now.getTime() - started.getTime() - (session?.limitedMs ?? 0);
  const capMs = capHours * HOUR;
  if (takenMs < capMs) return undefined;
  return { kind: 'overrun', id, isFarOver: takenMs >= 1.5 * capMs, takenMs, capMs };
}

function reviewWarning({ now }: Facts, { id, doc }: Item): MaybeWarning {
  const waitedMs = now.getTime() - (timeIn(doc, 'updated') ?? now).getTime();
  return waitedMs > HOUR && { kind: 'long_review', id, waitedMs };
}

function needWarning(room: Room, { id, doc, waiting }: Item): MaybeWarning {
  const need = bulletsOf(doc, 'Needs').at(-1) ?? '';
  const isPutToSomeone = room.cards.some(
    (card) => isUndecided(card) && (card.blocks.includes(id) || need.includes(card.id)),
  );
  if (isPutToSomeone || waiting) return undefined;
  return { kind: 'undecided_need', id, need };
}

function agreementWarning(room: Room, record: Prd | Refinement): MaybeWarning {
  const { file, id, status, doc } = record;
  if (hasDrifted(record)) return { kind: 'changed_since_agreed', file };
  if (status !== 'agreed' || doc.field('agreed_hash') !== '') return undefined;
  const hasYes = room.cards.some(
    (card) => documentIdOf(card) === id && answerOf(card.doc)?.choice === 'a',
  );
  return !hasYes && { kind: 'agreed_by_hand', file };
}
