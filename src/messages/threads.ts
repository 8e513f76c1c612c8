import type { Message } from './message.ts';

export type Thread<Entry extends Message = Message> = { message: Entry; replies: Entry[] };

/**
 * Groups each reply under the message that began its exchange, with the thread that moved last
 * at the end. A reply whose question is not among `messages` begins a thread of its own.
 */
export function threadsOf<Entry extends Message>(messages: readonly Entry[]): Thread<Entry>[] {
  const byMessage = new Map<number | undefined, Thread<Entry>>();
  const byCardAskedAbout = new Map<string | undefined, Thread<Entry>>();
  const inOrder = new Set<Thread<Entry>>();
  for (const message of messages) {
    const { id, kind, re, about } = message;
    const begun =
      byMessage.get(re) ??
      (kind === 'answer' || kind === 'decision' ? byCardAskedAbout.get(about) : undefined);
    const thread = begun ?? { message, replies: [] };
    begun?.replies.push(message);
    byMessage.set(id, thread);
    if (kind === 'question' && about) byCardAskedAbout.set(about, thread);
    inOrder.delete(thread);
    inOrder.add(thread);
  }
  return [...inOrder];
}
