// Where a seat's reply goes, and when seats have talked for long enough. Pure rules.

import type { Draft, Message } from '../messages/message.ts';
import type { Content } from '../state/file.ts';
import type { seatTurnsFile } from '../state/files/members.ts';

export type Turn = {
  seat: string;
  /** `sender`, `all` or a member. */
  next: string;
  /** What the seat said last. */
  text: string;
  /** The messages that it was handed since its last reply. */
  heard: Message[];
  /** What it has posted itself meanwhile. */
  posted: Message[];
  /** The turn was its kickoff. */
  isOpening: boolean;
  /** Those who can be written to. */
  members: string[];
};

/** Models often decorate the word: `**NOOP**`, `Noop.` */
export function isSilence(text: string): boolean {
  return /^[\s*_`"'.]*(?:noop[\s*_`"'.!]*)?$/i.test(text);
}

export function repliesFor(turn: Turn): Draft[] {
  const { seat: from, next, heard, posted } = turn;
  const text = turn.text.trim();
  if (isSilence(text) || posted.some((own) => own.text.trim() === text)) return [];
  if (heard.length === 0) {
    return turn.isOpening && next !== 'sender' ? [{ from, to: next, kind: 'status', text }] : [];
  }
  const addressed = heard.filter(({ to }) => to === from || to === 'all');
  const prompts = addressed.length > 0 ? addressed : heard.slice(-1);
  const lastByAddressee = new Map(prompts.map((prompt) => [addresseeOf(prompt, turn), prompt]));
  return [...lastByAddressee]
    .filter(([to, { id }]) => !posted.some((own) => own.re === id && own.to === to))
    .map(([to, prompt]) => {
      const kind = to === prompt.from ? 'answer' : 'status';
      return { from, to: to ?? 'all', kind, text, re: prompt.id, quiet: to ? undefined : true };
    });
}

/** Undefined for a sender that cannot be reached. The reply is then only kept in the log. */
function addresseeOf({ from }: Message, { next, members }: Turn): string | undefined {
  if (next !== 'sender') return next;
  if (from === 'rooms') return 'lead';
  return ['owner', 'lead', ...members].includes(from) ? from : undefined;
}

export type Tally = Content<typeof seatTurnsFile>;

export const NO_TURNS: Tally = { countedTo: 0, since: 0, turns: 0 };

export function countTurns(start: Tally, messages: Message[], seats: string[]): Tally {
  const tally = { ...start };
  for (const message of messages) {
    tally.countedTo = message.id;
    if (resetsTurns(message, tally.card)) Object.assign(tally, { since: message.id, turns: 0 });
    else if (seats.includes(message.from) && !message.quiet) tally.turns += 1;
  }
  return tally;
}

/** Any message from the owner or the lead lifts the cap. On the turn-cap card, only a yes does. */
function resetsTurns({ from, about, card, quiet }: Message, capCard: string | undefined): boolean {
  if (quiet || (from !== 'owner' && from !== 'lead')) return false;
  if (capCard === undefined || about !== capCard) return true;
  return card?.choice === 'a';
}
