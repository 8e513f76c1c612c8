// The card that asks the owner to back a landing out, and what the record says of earlier ones.
import { listed } from '../base/text.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import type { Change } from '../change/change.ts';
import { type Card, isUndecided } from '../room/card.ts';
import type { Room } from '../room/room.ts';
import type { GateResult } from '../workspace/gate.ts';
import { shortCommit } from '../workspace/refs.ts';
import type { Undone } from '../workspace/undo.ts';
import { describeItems, itemsNamed } from './land-card.ts';
import type { Remade } from './standing-yes.ts';

export type UndoProposal = Remade & {
  /** The land card, and the commit that its yes put on the base. */
  landing: Card;
  landed: string;
  gate: GateResult;
  /** Its size and the gate's result. */
  facts: string;
};

export function undoCards({ cards }: Room, repo: string): Card[] {
  return cards.filter(({ type, doc }) => type === 'undo' && doc.field('repo') === repo);
}

/** The card whose yes backed this landing out. */
export function undoOf({ cards }: Room, { id }: Card): Card | undefined {
  return cards.find(({ doc }) => doc.field('undoes') === id && doc.field('landed'));
}

/** Oldest first. */
export function undoneIn(room: Room, repo: string): Undone[] {
  return room.cards.flatMap((card) => {
    const undo = undoOf(room, card);
    if (undo?.doc.field('repo') !== repo) return [];
    const [commit, baseCommit] = [card.doc.field('commit'), card.doc.field('base_commit')];
    return { commit, baseCommit, by: undo.doc.field('landed') };
  });
}

/** Opens the card in place of any earlier one, unless that one asks the same question. */
export async function openUndoCard(change: Change, proposal: UndoProposal): Promise<string> {
  const { repo, base, commit, baseCommit, landing, landed, gate, facts } = proposal;
  const room = await change.room();
  const terms = { undoes: landing.id, base, base_commit: baseCommit, gate: gate.status };
  const open = undoCards(room, repo).filter(isUndecided);
  const same = open.find(({ doc }) =>
    Object.entries(terms).every(([key, value]) => doc.field(key) === value),
  );
  if (same) return same.id;
  const items = landing.doc.list('items');
  const what = items.length > 0 ? `, with ${listed(items)}` : '';
  const why = [
    `It adds one commit that reverts ${shortCommit(landed)}, which ${landing.id} landed${what}. ${facts}`,
    describeItems(itemsNamed(room, items)),
  ];
  const card = await openCard(change, {
    type: 'undo',
    title: `Back "${room.title}" out of ${base}?`,
    why: why.filter(Boolean).join('\n\n'),
    fields: { ...terms, repo, commit, items, supersedes: open.at(-1)?.id ?? '' },
  });
  for (const old of open) supersedeCard(change, old, `replaced by ${card.id}`);
  return card.id;
}
