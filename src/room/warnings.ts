// What the lead should put right. None of it changes the room's status by itself.
import { HOUR, span } from '../base/time.ts';
import { documentIdOf, isUndecided } from './card.ts';
import { answerOf } from './card-sections.ts';
import { cycleIn, prerequisitesOf } from './graph.ts';
import { type Item, isOpen, workerOf } from './item.ts';
import { bulletsOf } from './item-sections.ts';
import { hasDrifted, type Prd, type Refinement } from './prd.ts';
import { timeIn } from './record.ts';
import { bindingSet, itemIn, type Room } from './room.ts';
import type { Facts } from './status.ts';

export function warningsOf(facts: Facts): string[] {
  const { room } = facts;
  const unreadable = room.problems.map(
    ({ file, cause }) => `${room.name}/${file} cannot be read: ${cause}`,
  );
  if (room.brief.closed) return unreadable;
  const cycle = cycleIn(room);
  const found = [
    ...unreadable,
    cycle && `Dependency cycle: ${cycle.join(' → ')}`,
    ...room.items.filter(isOpen).flatMap((item) => itemWarnings(facts, item)),
    ...room.cards.flatMap(({ lintWarnings = [] }) => lintWarnings),
    ...bindingSet(room).map((paper) => paperWarning(room, paper)),
    ...(room.brief.lintWarnings ?? []),
    ...(room.head?.lintWarnings ?? []),
  ];
  return found.filter((warning): warning is string => Boolean(warning));
}

function itemWarnings(facts: Facts, item: Item): (string | false | undefined)[] {
  const unknown = prerequisitesOf(item).filter((id) => !itemIn(facts.room, id));
  return [
    ...unknown.map((id) => `${item.id} depends on ${id}, which is unknown`),
    ...(item.lintWarnings ?? []),
    item.state === 'doing' && doingWarning(facts, item),
    item.state === 'review' && reviewWarning(facts, item),
    item.state === 'blocked' && needWarning(facts.room, item),
  ];
}

function doingWarning({ activity, now }: Facts, item: Item): string | undefined {
  const session = activity.sessions.find(({ member }) => member === workerOf(item));
  if (item.agent === '' && !session) return `${item.id} is doing but has no agent`;
  if (!item.started || !item.capHours || session?.state === 'limited') return undefined;
  const taken = now.getTime() - item.started.getTime() - (session?.limitedMs ?? 0);
  const share = taken / (item.capHours * HOUR);
  const times = `${span(taken)} of ${span(item.capHours * HOUR)}`;
  if (share >= 1.5) return `${item.id} is over 1.5× its cap (${times}); stop it or split it`;
  return share >= 1 ? `${item.id} is over its cap (${times}); check on it` : undefined;
}

function reviewWarning({ now }: Facts, item: Item): string | undefined {
  const waited = now.getTime() - (timeIn(item.doc, 'updated') ?? now).getTime();
  return waited > HOUR ? `${item.id} has been in review for ${span(waited)}` : undefined;
}

function needWarning(room: Room, item: Item): string | undefined {
  const need = bulletsOf(item.doc, 'Needs').at(-1) ?? '';
  const isPutToSomeone = room.cards.some(
    (card) => isUndecided(card) && (card.blocks.includes(item.id) || need.includes(card.id)),
  );
  if (isPutToSomeone || item.waiting) return undefined;
  return `${item.id} is blocked on an undecided need${need && `: ${need.slice(0, 200)}`}`;
}

function paperWarning(room: Room, paper: Prd | Refinement): string | undefined {
  const { file, id, status, doc } = paper;
  if (hasDrifted(paper)) {
    return `${file} no longer matches what was agreed; restore it, and use a refinement`;
  }
  if (status !== 'agreed' || doc.field('agreed_hash') !== '') return undefined;
  const hasYes = room.cards.some(
    (card) => documentIdOf(card) === id && answerOf(card.doc)?.choice === 'a',
  );
  return hasYes ? undefined : `${file} was marked agreed by hand; no card has the owner's yes`;
}
