// The owner's replies to cards. Each is held for undo, sent, and then tracked to its receipt.
// Each is saved before it is sent and carries an id, so a retry after a reload applies once.
import { HOUR } from '../../../src/base/time.ts';
import type { Delivery, Receipt } from '../../../src/messages/receipts.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import type { AnswerReply } from '../../api/shapes.ts';
import { get, post, Refusal, randomId, requestTimeout } from './api.ts';
import { setDraft } from './drafts.ts';
import { link, refresh, serverTime } from './feed.ts';
import { cardKey } from './slots.ts';
import { loadAll, save } from './storage.ts';
import { Store } from './store.ts';

const UNDO_MS = 5000;
/** An answer must arrive before its card's default applies. */
const DUE_MARGIN_MS = 5000;
const RETRY_MS = 3000;
const RECEIPT_POLL_MS = 1000;

export type CardReply = {
  verb: 'answer' | 'question' | 'stop';
  /** What the owner chose, in words. */
  label: string;
  choice?: string;
  answers?: string[];
  text?: string;
};

export type Outgoing = CardReply & {
  id: string;
  card: Pick<InboxCard, 'room' | 'id' | 'title' | 'version' | 'options' | 'member'>;
  state: 'held' | 'sending' | 'unsent' | 'sent' | 'refused';
  sendAt: number;
  /** It may have reached the server, so it is too late to undo. */
  wasTried?: boolean;
  repliedAt?: number;
  /** Its card is back in the inbox, so the card is shown again in place of this reply. */
  isPast?: boolean;
  receiptId?: string;
  delivery?: Delivery;
  trouble?: string;
};

export const outbox = new Store<Outgoing[]>([]);

export function queueReply(card: InboxCard, reply: CardReply): void {
  const untilDue = card.due_at ? Date.parse(card.due_at) - serverTime() - DUE_MARGIN_MS : UNDO_MS;
  const wait = reply.verb === 'answer' ? Math.max(0, Math.min(UNDO_MS, untilDue)) : 0;
  const { room, id, title, version, options, member } = card;
  const outgoing: Outgoing = {
    ...reply,
    id: randomId(),
    card: { room, id, title, version, options, member },
    state: 'held',
    sendAt: Date.now() + wait,
  };
  save('outgoing', outgoing.id, outgoing);
  outbox.value = [...outbox.value, outgoing];
  setDraft(cardKey(card), '');
  setTimeout(send, wait, outgoing.id);
}

/** Takes it back, and returns its note to the card. */
export function withdraw({ id, card, text }: Outgoing): void {
  if (text) setDraft(cardKey(card), text);
  save('outgoing', id, undefined);
  outbox.value = outbox.value.filter((other) => other.id !== id);
}

export function amend(id: string, changes: Partial<Outgoing>): void {
  outbox.value = outbox.value.map((outgoing) => {
    if (outgoing.id !== id) return outgoing;
    const amended = { ...outgoing, ...changes };
    save('outgoing', id, amended);
    return amended;
  });
}

export function startOutbox(): void {
  outbox.value = loadSaved();
  const sendAll = (...states: Outgoing['state'][]) => {
    for (const { id, state } of outbox.value) if (states.includes(state)) void send(id);
  };
  addEventListener('pagehide', () => sendAll('held', 'unsent'));
  document.addEventListener('visibilitychange', () => document.hidden && sendAll('held', 'unsent'));
  link.subscribe(() => link.value === 'live' && sendAll('unsent'));
  setInterval(() => sendAll('unsent'), RETRY_MS);
  void followReceipts();
}

/** Replies saved by earlier visits, except those that another open tab is still holding. */
function loadSaved(): Outgoing[] {
  const all = Object.values(loadAll<Outgoing>('outgoing')).sort((a, b) => a.sendAt - b.sendAt);
  return all.flatMap((outgoing): Outgoing[] => {
    const { id, state, sendAt, repliedAt } = outgoing;
    if (!repliedAt)
      return state === 'held' && sendAt > Date.now() ? [] : [{ ...outgoing, state: 'unsent' }];
    if (Date.now() - repliedAt < 12 * HOUR) return [outgoing];
    save('outgoing', id, undefined);
    return [];
  });
}

const inFlight = new Set<string>();

async function send(id: string): Promise<void> {
  const outgoing = outbox.value.find((candidate) => candidate.id === id);
  if (!outgoing || outgoing.repliedAt || inFlight.has(id)) return;
  if (!navigator.onLine) return amend(id, { state: 'unsent' });

  const { verb, card, choice, answers, text, state } = outgoing;
  const words =
    verb === 'question' ? { text } : { choice, answers, note: text, if_match: card.version };
  inFlight.add(id);
  amend(id, { state: state === 'held' ? 'sending' : state, wasTried: true });
  const path = `cards/${card.room}/${card.id}/${verb}`;
  const result = await post<AnswerReply>(path, { ...words, client_id: id }, requestTimeout()).then(
    (reply) => resultOf(outgoing, reply),
    failureOf,
  );
  inFlight.delete(id);
  amend(id, result.state === 'unsent' ? result : { ...result, repliedAt: Date.now() });
  void refresh();
}

function resultOf({ card }: Outgoing, reply: AnswerReply): Partial<Outgoing> {
  if (!('already' in reply))
    return { state: 'sent', receiptId: reply.receipt_id, delivery: 'saved' };
  const first = card.options.find(({ key }) => key === reply.choice)?.label ?? reply.choice;
  return { state: 'refused', trouble: `Already answered by ${reply.by}: ${first}. That stands.` };
}

function failureOf(error: unknown): Partial<Outgoing> {
  if (!(error instanceof Refusal)) return { state: 'unsent' };
  return { state: 'refused', trouble: `Not taken. ${error.message}` };
}

/** A lead can read an answer without anything else changing, so receipts are polled. */
async function followReceipts(): Promise<void> {
  const awaited = outbox.value.filter(
    ({ receiptId, delivery, card }) => receiptId && delivery !== 'lead_read' && !card.member,
  );
  if (awaited.length > 0 && !document.hidden && link.value === 'live') {
    const ids = awaited.slice(-50).map(({ receiptId }) => receiptId);
    for (const { id, delivery } of await get<Receipt[]>(`receipts?ids=${ids}`).catch(() => [])) {
      const outgoing = awaited.find(({ receiptId }) => receiptId === id);
      if (outgoing && outgoing.delivery !== delivery) amend(outgoing.id, { delivery });
    }
  }
  setTimeout(followReceipts, RECEIPT_POLL_MS);
}
