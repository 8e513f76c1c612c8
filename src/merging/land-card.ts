// The card that asks the owner to land one exact commit.
import { basename } from 'node:path';
import { listed, oneLine } from '../base/text.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import type { Change } from '../change/change.ts';
import { describeOffer, type Offer } from '../github/offer.ts';
import { type Card, isUndecided, isYes } from '../room/card.ts';
import { answerOf, optionsOf } from '../room/card-sections.ts';
import { type Item, isOpen } from '../room/item.ts';
import { itemIn, type Room } from '../room/room.ts';
import { unverifiedIn } from '../room/unverified.ts';
import type { Contents } from '../workspace/contents.ts';
import type { GateResult } from '../workspace/gate.ts';
import type { Landing } from '../workspace/landing.ts';

type Proposal = Pick<Landing, 'commit' | 'baseCommit'> & {
  how: Landing['how'] | 'pr';
  /** Where a pull request would go, if one can be opened. */
  offer?: Offer;
  repo: string;
  base: string;
  gate: GateResult;
  /** Its size, the gate's result, and anything to beware of. */
  facts: string;
  contents: Contents;
  /** Items that are done, and have work on neither branch. */
  unmerged: string[];
};

/** A room's land cards for one repo, oldest first. One that names no repo is for any. */
export function landCards(room: Room, repo: string): Card[] {
  return room.cards.filter(
    ({ type, doc }) => type === 'land' && [repo, ''].includes(doc.field('repo')),
  );
}

export function wasAccepted(card: Card): boolean {
  return card.status === 'final' && isYes(card, answerOf(card.doc)?.choice ?? '');
}

export function itemsNamed(room: Room, ids: readonly string[]): Item[] {
  return ids.flatMap((id) => itemIn(room, id) ?? []);
}

/** What lands, for the card and the commit message. */
export function describeItems(items: Item[]): string {
  const titles = items.map(({ id, title }) => `- ${id}: ${oneLine(title)}`);
  const doubts = unverifiedIn(items).map(({ id, text }) => `Unverified: ${text} (${id})`);
  return [titles.join('\n'), doubts.join('\n')].filter(Boolean).join('\n\n');
}

/** What lands without being a merged item, and what is finished but does not land. */
export function cautionsOf({ base, contents, unmerged }: Proposal): string[] {
  const { carried, removed } = contents;
  return [
    carried.length > 0 &&
      `It also has unmerged work of ${listed(carried)}, which another item built on.`,
    removed.length > 0 && `It takes the reverted ${listed(removed)} off ${base}.`,
    unmerged.length > 0 &&
      `Done, with work that is not merged and does not land: ${listed(unmerged)}.`,
  ].filter((sentence) => sentence !== false);
}

/** Opens the card in place of any earlier one, unless that one asks the same question. */
export async function openLandCard(change: Change, proposal: Proposal): Promise<string> {
  const { repo, base, how, commit, baseCommit, gate, facts, contents, unmerged, offer } = proposal;
  const items = contents.merged;
  const room = await change.room();
  const terms = { commit, base_commit: baseCommit, base, land: how, gate: gate.status };
  const open = landCards(room, repo).filter(isUndecided);
  const offersBoth = offer !== undefined && how !== 'pr';
  const same = open.find(
    ({ doc }) =>
      optionsOf(doc).length > 2 === offersBoth &&
      Object.entries(terms).every(([key, value]) => doc.field(key) === value) &&
      doc.list('unmerged').join() === unmerged.join(),
  );
  if (same) return same.id;

  const where = room.brief.repos.length > 1 ? `${base} of ${basename(repo)}` : base;
  const yes = {
    merge: 'Merge it now',
    squash: 'Squash and merge it now',
    pr: 'Push and open a pull request',
  };
  const unfinished = room.items.filter(isOpen).map(({ id }) => id);
  const sentBack = unfinished.filter((id) => items.includes(id));
  const apart = unfinished.filter((id) => ![...items, ...contents.carried].includes(id));
  const why = [
    facts,
    describeItems(itemsNamed(room, items)),
    ...cautionsOf(proposal),
    sentBack.length > 0 && `Open again, and landing as last merged: ${listed(sentBack)}.`,
    apart.length > 0 && `Still open, and not part of this: ${listed(apart)}.`,
    offer && describeOffer(offer, room, items),
  ];
  const card = await openCard(change, {
    type: 'land',
    title: `Land "${room.title}" on ${where}?`,
    options: [yes[how], 'Do not land it', ...(offersBoth ? [yes.pr] : [])],
    why: why.filter(Boolean).join('\n\n'),
    fields: {
      ...terms,
      repo,
      items,
      ...(unmerged.length > 0 && { unmerged }),
      ...(offersBoth &&
        offer.isUsual && { pick: 'c', pick_reason: 'Your last choice in this repo.' }),
      supersedes: open.at(-1)?.id ?? '',
    },
  });
  for (const old of open) supersedeCard(change, old, `replaced by ${card.id}`);
  return card.id;
}
