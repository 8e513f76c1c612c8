// How far an item's work has come. `done` is stored from acceptance on, so it cannot say.
import { type Card, isYes } from './card.ts';
import { answerOf } from './card-sections.ts';
import { type Item, workerOf } from './item.ts';
import { stageOf } from './landing.ts';
import { builds, proposes } from './next-steps.ts';
import { pullRequestOn } from './pull-request.ts';
import type { Facts } from './status.ts';

/** Here `done` is only for an item that has nothing to merge. */
export type Stage = Item['state'] | 'accepted' | 'merged' | 'pull_request' | 'landed';

export type Journey = { stage: Stage; words: string };

const WORDS: Record<Stage, string> = {
  todo: 'todo',
  doing: 'working',
  blocked: 'blocked',
  review: 'to review',
  accepted: 'to merge',
  merged: 'merged',
  pull_request: 'in a pull request',
  landed: 'on main',
  done: 'done',
  dropped: 'dropped',
};

type Known = Pick<Facts, 'room' | 'activity'>;

export function journeyOf(known: Known, item: Item): Journey {
  if (item.state !== 'done') return at(item.state);
  const { room, activity } = known;
  const hasMore = activity.unmerged?.some(
    ({ id, merged }) => id === item.id && merged === item.merged,
  );
  if (hasMore) return at('accepted');
  if (item.merged) return afterMerge(room.cards, item);
  // An item that was done by hand has no branch.
  const isStaffed = activity.sessions.some(({ member }) => member === workerOf(item));
  return at(isStaffed && builds(room, item) ? 'accepted' : 'done');
}

function afterMerge(cards: Card[], item: Item): Journey {
  const card = cards.findLast((each) => wasTaken(each) && proposes(each, item));
  if (!card) return at('merged');
  const base = card.doc.field('base');
  if (cards.some(({ doc }) => doc.field('undoes') === card.id && doc.field('landed'))) {
    return { stage: 'dropped', words: 'backed out' };
  }
  const landed: Journey = base ? { stage: 'landed', words: `on ${base}` } : at('landed');
  const opener = cards.find(({ id }) => id === card.doc.field('updates')) ?? card;
  const state = pullRequestOn(opener)?.state;
  if (state === 'closed') return at('merged');
  if (state === 'merged' || opener.doc.field('landed')) return landed;
  return state === 'open' || opener.doc.field('land') === 'pr' ? at('pull_request') : landed;
}

function wasTaken(card: Card): boolean {
  // A yes that is still on its way, or has lapsed, has put nothing on the base.
  if (card.type !== 'land' || stageOf(card)) return false;
  const isAccepted = card.status === 'final' && isYes(card, answerOf(card.doc)?.choice ?? '');
  return isAccepted || card.doc.field('landed') !== '';
}

function at(stage: Stage): Journey {
  return { stage, words: WORDS[stage] };
}

/** The whole way, with the item's own stage in its place. Empty for one that is not on it. */
export function wayOf({ stage, words }: Journey): string[] {
  const usual: Stage[] = ['doing', 'review', 'merged', 'landed'];
  const all: Stage[] = ['doing', 'review', 'accepted', 'merged', 'pull_request', 'landed'];
  if (!all.includes(stage)) return [];
  return all
    .filter((each) => each === stage || usual.includes(each))
    .map((each) => (each === stage ? words : WORDS[each]));
}

/** `1 working, 2 merged, 3 on main` */
export function tallyOf(known: Known): string {
  const order = Object.keys(WORDS);
  const counts = new Map<string, number>();
  const journeys = known.room.items
    .map((item) => journeyOf(known, item))
    .sort((a, b) => order.indexOf(a.stage) - order.indexOf(b.stage));
  for (const { words } of journeys) counts.set(words, (counts.get(words) ?? 0) + 1);
  return [...counts].map(([words, count]) => `${count} ${words}`).join(', ');
}
