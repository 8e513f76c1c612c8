import { clock, stamp } from '../base/time.ts';
import { Document, type FieldValue } from '../record/document.ts';
import { type Card, isUndecided, namesOwner } from '../room/card.ts';
import { CARD_KINDS, type CardType, storedTypeOf } from '../room/card-kinds.ts';
import { addAnswer, addOptions } from '../room/card-sections.ts';
import { humanName } from '../room/load.ts';
import type { Source } from '../room/record.ts';
import { authorName, senderName } from './actor.ts';
import type { Change } from './change.ts';
import type { Context } from './context.ts';

type NewCard = {
  type: CardType;
  title: string;
  options?: readonly string[];
  steps?: string;
  why?: string;
  /** These add to or replace the defaults, which make an open, hard-to-undo card for the owner. */
  fields?: Record<string, FieldValue>;
};

/** Queues a new card. It checks nothing: that is for the action that raises it. */
export async function openCard(change: Change, card: NewCard): Promise<Source> {
  const kind = CARD_KINDS[card.type];
  const { type, title, options = kind.options ?? [], steps, why, fields } = card;
  const source = await change.create(kind.prefix, title, (id) => {
    const sections = [
      options.length > 0 && 'Options',
      steps && 'Steps',
      'Why it matters',
      'Answer',
    ];
    const doc = Document.create(
      { id, title, ...defaultFields(type, change.at), ...fields },
      sections.filter((name): name is string => Boolean(name)),
    );
    if (options.length > 0) addOptions(doc, options);
    if (steps) doc.setSection('Steps', steps);
    if (why) doc.setSection('Why it matters', why);
    return doc;
  });
  if (namesOwner(source.doc.field('decider'), humanName(change.context.home))) {
    const about = source.id;
    const text = `${about}: ${title}`;
    change.announce({ to: 'owner', kind: 'question', text, about, event: 'asked', quiet: true });
  }
  return source;
}

/** Withdraws a card and records why. On a decided card, the answer remains the last one. */
export function supersedeCard(change: Change, card: Card, reason: string): void {
  const by = signerName(change.context, change.name);
  card.doc.setField('status', 'superseded');
  if (isUndecided(card)) {
    addAnswer(card.doc, { choice: 'withdrawn', by, at: clock(change.at), note: reason });
  }
  change.save(card);
}

/** The name on an Answer line. `ROOMS_AS` cannot make it read as the owner's, or as a default. */
export function signerName({ actor, home }: Context, room: string): string {
  const label = authorName(actor, room, home.env).replace(/[·"]/g, '').trim();
  const isReserved = namesOwner(label, humanName(home)) || /^(?:default)?$/i.test(label);
  return isReserved ? senderName(actor, room) : label;
}

function defaultFields(type: CardType, at: Date): Record<string, FieldValue> {
  return {
    type: storedTypeOf(type),
    door: 'one',
    decider: 'human',
    status: 'open',
    default: '',
    due: '',
    pick: '',
    pick_reason: '',
    source: CARD_KINDS[type].source ?? '',
    blocks: [],
    urgent: '',
    supersedes: '',
    opened: stamp(at),
    updated: stamp(at),
  };
}
