// What the lead should put right. None of it changes the room's status by itself.

import { HOUR } from '../base/time.ts';
import type { Session } from './activity.ts';
import { documentIdOf, isUndecided } from './card.ts';
import { answerOf } from './card-sections.ts';
import { whatHappened } from './edit-row.ts';
import { cycleIn, prerequisitesOf } from './graph.ts';
import { type Item, isOpen, workerOf } from './item.ts';
import { bulletsOf } from './item-sections.ts';
import { hasDrifted, type Prd, type Refinement } from './prd.ts';
import { timeIn } from './record.ts';
import { bindingSet, itemIn } from './room.ts';
import type { Facts } from './status.ts';
import { type MaybeWarning, onlyWarnings, type Warning } from './warning.ts';

/** Made once, so that no check of one record goes through all the others. */
type Lookups = {
  sessions: Map<string, Session>;
  /** The undecided cards, and the items that they block. */
  underQuestion: Set<string>;
  agreedOnCards: Set<string | undefined>;
};

export function warningsOf(facts: Facts): Warning[] {
  const { room } = facts;
  const unreadable = room.problems.map(
    ({ file, cause }): Warning => ({ kind: 'unreadable', path: `${room.name}/${file}`, cause }),
  );
  if (room.brief.closed) return unreadable;
  const cycle = cycleIn(room);
  const lookups: Lookups = {
    sessions: new Map(facts.activity.sessions.map((session) => [session.member, session])),
    underQuestion: new Set(
      room.cards.filter(isUndecided).flatMap(({ id, blocks }) => [id, ...blocks]),
    ),
    agreedOnCards: new Set(
      room.cards
        .filter((card) => documentIdOf(card) && answerOf(card.doc)?.choice === 'a')
        .map(documentIdOf),
    ),
  };
  return onlyWarnings([
    ...unreadable,
    ...room.edited
      .filter(({ edit }) => edit.strays.length === 0)
      .map((hold): Warning => ({ kind: 'edit_unconfirmed', what: whatHappened(hold) })),
    cycle && { kind: 'dependency_cycle', ids: cycle },
    ...room.items.filter(isOpen).flatMap((item) => itemWarnings(facts, lookups, item)),
    ...room.cards.flatMap(({ lintWarnings = [] }) => lintWarnings),
    ...bindingSet(room).map((record) => agreementWarning(lookups, record)),
    ...(room.brief.lintWarnings ?? []),
    ...(room.head?.lintWarnings ?? []),
  ]);
}

function itemWarnings(facts: Facts, lookups: Lookups, item: Item): MaybeWarning[] {
  const { id, state, lintWarnings = [] } = item;
  const unknown = prerequisitesOf(item).filter((other) => !itemIn(facts.room, other));
  return [
    ...unknown.map((dependency): Warning => ({ kind: 'unknown_dependency', id, dependency })),
    ...lintWarnings,
    state === 'doing' && doingWarning(facts, lookups, item),
    state === 'review' && reviewWarning(facts, item),
    state === 'blocked' && needWarning(lookups, item),
  ];
}

function doingWarning({ now }: Facts, { sessions }: Lookups, item: Item): MaybeWarning {
  const { id, agent, started, capHours } = item;
  const session = sessions.get(workerOf(item));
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

function needWarning({ underQuestion }: Lookups, { id, doc, waiting }: Item): MaybeWarning {
  const need = bulletsOf(doc, 'Needs').at(-1) ?? '';
  const isPutToSomeone = [id, ...(need.match(/[DPA]\d+/g) ?? [])].some((it) =>
    underQuestion.has(it),
  );
  if (isPutToSomeone || waiting) return undefined;
  return { kind: 'undecided_need', id, need };
}

function agreementWarning({ agreedOnCards }: Lookups, record: Prd | Refinement): MaybeWarning {
  const { file, id, status, doc } = record;
  if (hasDrifted(record)) return { kind: 'changed_since_agreed', file };
  if (status !== 'agreed' || doc.field('agreed_hash') !== '') return undefined;
  return !agreedOnCards.has(id) && { kind: 'agreed_by_hand', file };
}
