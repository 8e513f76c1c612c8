// The card that asks the owner to land one exact commit.

import { basename } from 'node:path';
import { oneLine } from '../base/text.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import type { Change } from '../change/change.ts';
import { describeOffer, type Offer } from '../github/offer.ts';
import { type Card, isUndecided, isYes } from '../room/card.ts';
import { answerOf, optionsOf } from '../room/card-sections.ts';
import type { Item } from '../room/item.ts';
import type { StoredReport } from '../room/land-report.ts';
import { stageOf } from '../room/landing.ts';
import { itemIn, type Room } from '../room/room.ts';
import { unverifiedIn } from '../room/unverified.ts';
import type { GateResult } from '../workspace/gate.ts';
import type { Landing } from '../workspace/landing.ts';
import { hasSummaryOf, reportAsText } from './land-report.ts';

type Proposal = Pick<Landing, 'commit' | 'baseCommit'> & {
  how: Landing['how'] | 'pr';
  /** Where a pull request would go, if one can be opened. */
  offer?: Offer;
  repo: string;
  base: string;
  gate: GateResult;
  report: StoredReport;
  /** Items that are done, and have work on neither branch. */
  unmerged: string[];
};

/** A room's land cards for one repo, oldest first. One that names no repo is for any. */
export function landCards(room: Room, repo: string): Card[] {
  return room.cards.filter(
    ({ type, doc }) => type === 'land' && [repo, ''].includes(doc.field('repo')),
  );
}

/** It has a yes, which has been carried out. */
export function wasAccepted(card: Card): boolean {
  if (card.status !== 'final' || stageOf(card)) return false;
  return isYes(card, answerOf(card.doc)?.choice ?? '');
}

export function itemsNamed(room: Room, ids: readonly string[]): Item[] {
  return ids.flatMap((id) => itemIn(room, id) ?? []);
}

/** What lands, for the commit message. */
export function describeItems(items: Item[]): string {
  const titles = items.map(({ id, title }) => `- ${id}: ${oneLine(title)}`);
  const doubts = unverifiedIn(items).map(({ id, text }) => `Unverified: ${text} (${id})`);
  return [titles.join('\n'), doubts.join('\n')].filter(Boolean).join('\n\n');
}

/** Opens the card in place of any earlier one, unless that one asks the same question. */
export async function openLandCard(change: Change, proposal: Proposal): Promise<string> {
  const { repo, base, how, commit, baseCommit, gate, unmerged, offer } = proposal;
  const items = proposal.report.items.map(({ id }) => id);
  const room = await change.room();
  const terms = { commit, base_commit: baseCommit, base, land: how, gate: gate.status };
  const open = landCards(room, repo).filter(isUndecided);
  const offersBoth = offer !== undefined && how !== 'pr';
  const same = open.find(
    (card) =>
      hasSummaryOf(card, proposal.report) &&
      optionsOf(card.doc).length > 2 === offersBoth &&
      Object.entries(terms).every(([key, value]) => card.doc.field(key) === value) &&
      card.doc.list('unmerged').join() === unmerged.join(),
  );
  if (same) return same.id;

  const where = room.brief.repos.length > 1 ? `${base} of ${basename(repo)}` : base;
  const yes = {
    merge: 'Merge it now',
    squash: 'Squash and merge it now',
    pr: 'Push and open a pull request',
  };
  const note = offer && describeOffer(offer, room, items);
  const report = { ...proposal.report, note: note || undefined };
  const card = await openCard(change, {
    type: 'land',
    title: `Land "${room.title}" on ${where}?`,
    options: [yes[how], 'Do not land it', ...(offersBoth ? [yes.pr] : [])],
    why: reportAsText(room, report),
    fields: {
      ...terms,
      repo,
      items,
      ...(unmerged.length > 0 && { unmerged }),
      ...(offersBoth &&
        offer.isUsual && { pick: 'c', pick_reason: 'Your last choice in this repo.' }),
      supersedes: open.at(-1)?.id ?? '',
      report: JSON.stringify(report),
    },
  });
  for (const old of open) supersedeCard(change, old, `replaced by ${card.id}`);
  return card.id;
}
