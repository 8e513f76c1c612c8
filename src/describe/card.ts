// The page runs this in the browser, so it takes only the inbox's JSON and imports nothing of Node.
import { listed, plural } from '../base/text.ts';
import { MINUTE, span } from '../base/time.ts';
import { typeFromStored } from '../room/card-kinds.ts';
import type { InboxCard } from '../room/inbox.ts';
import { type Phrase, phrase } from './phrase.ts';

/** Which list of the inbox a card is in. A `paused` one would go ahead, but for its room. */
export type CardStage = 'open' | 'going_ahead' | 'paused' | 'asked';

export type CardDescription = {
  /** A few words for its row. */
  tag?: Phrase;
  /** What happens if the owner does nothing: in a few words, and as a sentence. */
  outlook?: Phrase & { sentence: string };
  /** What hangs on the answer. */
  stakes: Phrase[];
};

export function describeCard(card: InboxCard, stage: CardStage, now: number): CardDescription {
  const left = Date.parse(card.due_at ?? '') - now;
  return {
    tag: tagOf(card, stage, left),
    outlook: outlookOf(card, stage, left),
    stakes: stakesOf(card),
  };
}

/** A prompt's title says who asks, and holds a command, in which a backtick is no markup. */
export function cardTitle({ member, title }: InboxCard): { text: string; hasMarkup: boolean } {
  return { text: member ? `${member} ${title}` : title, hasMarkup: !member };
}

/** Every kind of card that waits is stored as one-way, but only a decision was judged to be. */
export function isHardToUndo({ hard_to_undo, kind, source = '' }: InboxCard): boolean {
  return hard_to_undo && kind === 'decision' && typeFromStored(kind, source) === 'decision';
}

/** Why an option stands out from the others, if it does. */
export function optionNote({ default_key, pick }: InboxCard, key: string): string | undefined {
  if (pick?.key === key) return pick.reason ? `team's pick: ${pick.reason}` : "team's pick";
  return key === default_key ? 'the default' : undefined;
}

/** A task's steps, without their own bullets or numbers. */
export function stepsOf({ steps = [] }: InboxCard): string[] {
  return steps.map((step) => step.replace(/^(?:[-*+]|\d+[.)])\s+/, ''));
}

export function remarksOf({ thread = [] }: InboxCard): { by: Phrase; text: string }[] {
  return thread.map(({ kind, by, text }) => ({
    by: kind === 'Q' ? phrase('you', 'warn') : phrase(by, 'good'),
    text,
  }));
}

function tagOf(card: InboxCard, stage: CardStage, left: number): Phrase | undefined {
  if (card.member) return phrase('agent waits', 'warn');
  if (stage === 'going_ahead') return phrase(`${card.default_key} in ${span(left)}`, 'accent');
  if (card.urgent) return phrase('urgent', 'bad');
  if (card.paused) return phrase('paused', 'faint');
  const { length } = card.holds;
  return length > 0 ? phrase(`holds ${plural(length, 'item')}`, 'faint') : undefined;
}

function outlookOf(card: InboxCard, stage: CardStage, left: number): CardDescription['outlook'] {
  if (card.paused) {
    const effect = stage === 'paused' ? 'this does not go ahead' : 'nothing new starts';
    const sentence = `The room is paused, so ${effect} until you resume it.`;
    return { text: 'Room paused', tone: 'warn', sentence };
  }
  if (stage === 'asked') {
    const sentence = 'It comes back when the lead has replied.';
    return { text: 'With the lead', tone: 'faint', sentence };
  }
  if (stage !== 'going_ahead') return undefined;
  const exactly = left > 0 && left < 10 * MINUTE && new Date(left).toISOString().slice(15, 19);
  return {
    text: left > 0 ? `Goes ahead in ${exactly || span(left)}` : 'Going ahead now',
    tone: 'accent',
    sentence: `Goes ahead with ${card.default_key} in ${span(left)}, unless you stop it.`,
  };
}

function stakesOf({ urgent, holds }: InboxCard): Phrase[] {
  const hasNoReason = /^(?:yes|true)$/i.test(urgent ?? '');
  const stakes = [
    urgent && phrase(hasNoReason ? 'Urgent' : `Urgent: ${urgent}`, 'bad'),
    holds.length > 0 &&
      phrase(`${listed(holds)} ${holds.length === 1 ? 'waits' : 'wait'} for this.`, 'faint'),
  ];
  return stakes.filter((stake) => typeof stake === 'object');
}
