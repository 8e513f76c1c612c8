// Version 0.1.0 wrote log lines without `card` and `sent_back`. Only this file reads such
// facts out of a message's text. The wording here is that version's, and never changes.
import type { Message } from './message.ts';

const ANSWERED = /^\S+ answered(?: ([a-e])\)|:)/;
const CARD_TITLE = /^.*\nCard: (.*)/;
const SENT_BACK = /^\S+ is back with you: (.*?)(?:\n\n|$)/s;

/** Adds the typed fields to a line that was written without them. */
export function withTypedFields(message: Message): Message {
  const { event, text } = message;
  if ((event === 'answered' || event === 'defaulted') && !message.card) {
    const answered = ANSWERED.exec(text);
    const choice = answered ? (answered[1] ?? 'note') : undefined;
    return { ...message, card: { title: CARD_TITLE.exec(text)?.[1], choice } };
  }
  if (event === 'returned' && !message.sent_back) {
    const reason = SENT_BACK.exec(text)?.[1];
    const cause = reason?.startsWith('It did not merge') ? 'merge' : 'review';
    if (reason) return { ...message, sent_back: { cause, reason } };
  }
  return message;
}
