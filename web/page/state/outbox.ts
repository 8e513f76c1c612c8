// What the owner sends: replies to cards, messages and jobs. Each is held for undo, sent, and then
// tracked to its receipt. Each is saved before it is sent and carries an id, so a retry applies once.
import { HOUR } from '../../../src/base/time.ts';
import type { Delivery } from '../../../src/messages/receipts.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import type { AnswerReply, JobReply, ShownReceipt } from '../../api/shapes.ts';
import { backoff, get, post, Refusal, randomId, reasonOf } from './api.ts';
import { choicesKeyOf, draftKeyOf, type Verb } from './draft-keys.ts';
import { clearDrafts, restoreDraft, setDraft } from './drafts.ts';
import { link, refresh, serverTime } from './feed.ts';
import { cardKey } from './slots.ts';
import { loadAll, onRemovedElsewhere, save } from './storage.ts';
import { Store } from './store.ts';

const UNDO_MS = 5000;
/** An answer must arrive before its card's default applies. */
const DUE_MARGIN_MS = 5000;
const RECEIPT_POLL_MS = 1000;
const MOST_FOLLOWED = 50;

export type Reply = {
  verb: Verb;
  /** What the owner chose, in words. */
  label: string;
  choice?: string;
  answers?: string[];
  text?: string;
  repo?: string;
};

/** A card. A message or a job names its text box in the same way. */
type Subject = Pick<InboxCard, 'room' | 'id' | 'title'> &
  Partial<Pick<InboxCard, 'version' | 'options' | 'member' | 'due_at'>>;

export type Outgoing = Reply & {
  id: string;
  card: Subject;
  state: 'held' | 'sending' | 'unsent' | 'sent' | 'refused';
  sendAt: number;
  /** How often it was sent with no reply. After any such try, the server may have it. */
  tries?: number;
  repliedAt?: number;
  /** Its card is back in the inbox, so the card is shown again in place of this reply. */
  isPast?: boolean;
  receiptId?: string;
  delivery?: Delivery;
  unheard?: string;
  /** What it did besides being recorded, such as landing a commit. */
  effect?: string;
  /** A yes may wait its turn to land, so this replaces `effect` as it goes. */
  landing?: ShownReceipt['landing'];
  /** The room that a job was given. */
  jobRoom?: string;
  trouble?: string;
};

export const outbox = new Store<Outgoing[]>([]);

const inFlight = new Set<string>();
const timers = new Map<string, number>();
/** The ids of requests that were taken back. Sent again unchanged, they still apply once. */
const withdrawnIds = new Map<string, string>();

/** The owner's reply to a card, which is shown in place of the card. */
export function outgoingFor(all: Outgoing[], key: string): Outgoing | undefined {
  return all.findLast(({ card, isPast }) => !isPast && cardKey(card) === key);
}

export function queueReply(subject: Subject, reply: Reply): void {
  const { room, id, title, version, options, member, due_at } = subject;
  const untilDue = due_at ? Date.parse(due_at) - serverTime() - DUE_MARGIN_MS : UNDO_MS;
  const isHeld = reply.verb === 'answer' || reply.verb === 'job';
  const wait = isHeld ? Math.max(0, Math.min(UNDO_MS, untilDue)) : 0;
  const said = { ...reply, card: { room, id, title, version, options, member } };
  const request = JSON.stringify(requestOf(said));
  const outgoing: Outgoing = {
    ...said,
    id: withdrawnIds.get(request) ?? randomId(),
    state: 'held',
    sendAt: Date.now() + wait,
  };
  withdrawnIds.delete(request);
  keep(outgoing);
  setDraft(draftKeyOf(subject, reply.verb), '');
  sendIn(wait, outgoing.id);
}

/** Shows words that were never sent among the refusals, where they stay until dismissed. */
export function keepAsRefused(card: Subject, text: string, trouble: string): void {
  const now = Date.now();
  const reply = { verb: 'answer', label: text, text, card, trouble } as const;
  keep({ ...reply, id: randomId(), state: 'refused', isPast: true, sendAt: now, repliedAt: now });
}

/** Takes it back, and returns its text to its box. */
export function withdraw(outgoing: Outgoing): void {
  if (outgoing.tries) withdrawnIds.set(JSON.stringify(requestOf(outgoing)), outgoing.id);
  returnText(outgoing);
  forget(outgoing.id);
}

export function returnText({ card, verb, text }: Outgoing): void {
  if (text) restoreDraft(draftKeyOf(card, verb), text);
}

export function forget(id: string): void {
  clearTimeout(timers.get(id));
  save('outgoing', id, undefined);
  outbox.value = outbox.value.filter((other) => other.id !== id);
}

export function amend(id: string, changes: Partial<Outgoing>): void {
  const outgoing = find(id);
  if (outgoing) keep({ ...outgoing, ...changes });
}

export function startOutbox(): void {
  outbox.value = loadSaved();
  addEventListener('pagehide', () => sendAll('held', 'unsent'));
  document.addEventListener('visibilitychange', () => document.hidden && sendAll('held', 'unsent'));
  link.subscribe(() => link.value === 'live' && sendAll('unsent'));
  onRemovedElsewhere('outgoing', forget);
  void followReceipts();
}

function find(id: string): Outgoing | undefined {
  return outbox.value.find((outgoing) => outgoing.id === id);
}

function keep(outgoing: Outgoing): void {
  save('outgoing', outgoing.id, outgoing);
  outbox.value = find(outgoing.id)
    ? outbox.value.map((other) => (other.id === outgoing.id ? outgoing : other))
    : [...outbox.value, outgoing];
}

/** What earlier visits saved, except what another open tab is still holding. */
function loadSaved(): Outgoing[] {
  const all = Object.values(loadAll<Outgoing>('outgoing')).sort((a, b) => a.sendAt - b.sendAt);
  return all.flatMap((outgoing): Outgoing[] => {
    const { id, state, sendAt, repliedAt } = outgoing;
    if (!repliedAt)
      return state === 'held' && sendAt > Date.now() ? [] : [{ ...outgoing, state: 'unsent' }];
    if (state === 'refused' || Date.now() - repliedAt < 12 * HOUR) return [outgoing];
    save('outgoing', id, undefined);
    return [];
  });
}

function sendAll(...states: Outgoing['state'][]): void {
  for (const { id, state } of outbox.value) if (states.includes(state)) void send(id);
}

function sendIn(delay: number, id: string): void {
  clearTimeout(timers.get(id));
  timers.set(id, window.setTimeout(send, delay, id));
}

/** Messages go one at a time, so that they arrive in the order in which they were written. */
function nextMessageTo(room: string): Outgoing | undefined {
  return outbox.value.find(
    ({ verb, card, repliedAt }) => verb === 'message' && card.room === room && !repliedAt,
  );
}

async function send(id: string): Promise<void> {
  const outgoing = find(id);
  if (!outgoing || outgoing.repliedAt || inFlight.has(id)) return;
  const { verb, card, state, tries = 0 } = outgoing;
  const isItsTurn = verb !== 'message' || nextMessageTo(card.room) === outgoing;
  if (link.value !== 'live' || !isItsTurn) return amend(id, { state: 'unsent' });

  const { path, body } = requestOf(outgoing);
  inFlight.add(id);
  amend(id, { state: state === 'held' ? 'sending' : state, tries: tries + 1 });
  const result = await post<AnswerReply | JobReply>(path, { ...body, client_id: id }).then(
    (reply) => resultOf(outgoing, reply),
    failureOf,
  );
  inFlight.delete(id);
  if (!result) {
    amend(id, { state: 'unsent' });
    sendIn(backoff(tries), id);
  } else if (find(id) || result.state === 'sent') {
    // One that was taken back a moment too late comes back as sent.
    keep({ ...outgoing, ...result, repliedAt: Date.now() });
    if (outgoing.answers && result.state === 'sent') clearDrafts(choicesKeyOf(card));
  }
  const next = result && verb === 'message' && nextMessageTo(card.room);
  if (next) void send(next.id);
  void refresh();
}

function requestOf({ verb, card, choice, answers, text, repo }: Reply & { card: Subject }) {
  if (verb === 'job') return { path: 'jobs', body: { repo, text } };
  if (verb === 'message') return { path: `rooms/${card.room}/messages`, body: { text } };
  const path = `cards/${card.room}/${card.id}/${verb}`;
  if (verb === 'question') return { path, body: { text } };
  return { path, body: { choice, answers, note: text, if_match: card.version } };
}

function resultOf({ card }: Outgoing, reply: AnswerReply | JobReply): Partial<Outgoing> {
  if ('room' in reply) return { state: 'sent', jobRoom: reply.room, effect: reply.effect };
  if (!('already' in reply))
    return { state: 'sent', receiptId: reply.receipt_id, delivery: 'saved', effect: reply.effect };
  const first = card.options?.find(({ key }) => key === reply.choice)?.label;
  const trouble = `Already answered by ${reply.by}${first ? `: ${first}` : ''}. That stands.`;
  return { state: 'refused', trouble };
}

/** Nothing when the server did not reply. */
function failureOf(error: unknown): Partial<Outgoing> | undefined {
  return error instanceof Refusal ? { state: 'refused', trouble: reasonOf(error) } : undefined;
}

function hasMoreToCome({ verb, receiptId, delivery, card, landing }: Outgoing): boolean {
  if (!receiptId || card.member || verb === 'message') return false;
  return delivery !== 'lead_read' || (!!landing && !['landed', 'lapsed'].includes(landing.stage));
}

/** A lead can read an answer without anything else changing, so receipts are polled. */
async function followReceipts(): Promise<void> {
  const awaited = outbox.value.filter(hasMoreToCome).slice(-MOST_FOLLOWED);
  if (awaited.length > 0 && !document.hidden && link.value === 'live') {
    const ids = awaited.map(({ receiptId }) => receiptId);
    const receipts = await get<ShownReceipt[]>(`receipts?ids=${ids}`).catch(() => []);
    for (const { id, delivery, unheard, landing } of receipts) {
      const shown = awaited.find(({ receiptId }) => receiptId === id);
      if (!shown) continue;
      const isSame = shown.delivery === delivery && shown.unheard === unheard;
      if (!isSame || shown.landing?.text !== landing?.text)
        amend(shown.id, { delivery, unheard, landing });
    }
  }
  setTimeout(followReceipts, RECEIPT_POLL_MS);
}
