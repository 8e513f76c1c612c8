// Keeps the laid-out inbox in step with the server and the outbox, and decides when it may move.
import { inbox, type Reading } from './feed.ts';
import { amend, type Outgoing, outbox, withdraw } from './outbox.ts';
import { cardKey, entriesOf, follow, type Slot } from './slots.ts';
import { Store } from './store.ts';

/** With no touch for this long, no thumb is on its way. */
const IDLE_MS = 20_000;
const SHIELD_MS = 400;

export const slots = new Store<Slot[]>([]);
/** Why an answer was not taken, by card. */
export const troubles = new Store<Record<string, string | undefined>>({});

let idleTimer = 0;
let shieldTimer = 0;
let isTidyWanted = true;

export function startBoard(): void {
  inbox.subscribe(() => inbox.value && take(inbox.value));
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) isTidyWanted = true;
  });
  for (const event of ['pointerdown', 'pointermove', 'keydown', 'scroll']) {
    addEventListener(event, postponeTidying, { passive: true, capture: true });
  }
  postponeTidying();
}

/** What stands in for a card that the owner has spoken on. */
export function standIn(all: Outgoing[], key: string): Outgoing | undefined {
  return all.findLast(({ card, isPast }) => !isPast && cardKey(card) === key);
}

/** Puts the list in rank order, and clears away what has gone. */
export function tidy(): void {
  const entries = inbox.value ? entriesOf(inbox.value) : [];
  const layoutOf = (list: Slot[]) => list.map(({ entry }) => entry.key + entry.version).join();
  const tidied = entries.map((entry) => ({ entry }));
  if (slots.value.length > 0 && layoutOf(tidied) !== layoutOf(slots.value)) shield();
  slots.value = tidied;
}

export function showLatest(key: string): void {
  shield();
  if (inbox.value) slots.value = follow(slots.value, entriesOf(inbox.value), [key]);
}

/** For a moment after the list has moved, a tap cannot have been meant for what it would hit. */
export function shield(): void {
  document.body.classList.add('shielded');
  clearTimeout(shieldTimer);
  shieldTimer = window.setTimeout(() => document.body.classList.remove('shielded'), SHIELD_MS);
}

export function setTrouble(key: string, trouble?: string): void {
  troubles.value = { ...troubles.value, [key]: trouble };
}

function take(reading: Reading): void {
  const entries = entriesOf(reading);
  const isOpen = (outgoing: Outgoing) => entries.some(({ key }) => key === cardKey(outgoing.card));
  // Still there after the server's reply: asked about, stopped, put off, or the answer refused.
  const returned = outbox.value.filter(
    (outgoing) =>
      !outgoing.isPast && (outgoing.repliedAt ?? Infinity) <= reading.askedAt && isOpen(outgoing),
  );
  for (const outgoing of returned) {
    setTrouble(cardKey(outgoing.card), outgoing.trouble);
    if (outgoing.state === 'refused') withdraw(outgoing);
    else amend(outgoing.id, { isPast: true });
    shield();
  }
  const taken = returned.map(({ card }) => cardKey(card));
  if (isTidyWanted || slots.value.length === 0) tidy();
  else slots.value = follow(slots.value, entries, taken);
  isTidyWanted = document.hidden;
}

function postponeTidying(): void {
  clearTimeout(idleTimer);
  idleTimer = window.setTimeout(() => {
    const isBusy = document.querySelector('textarea:focus, .card details[open]');
    if (!isBusy) tidy();
    postponeTidying();
  }, IDLE_MS);
}
