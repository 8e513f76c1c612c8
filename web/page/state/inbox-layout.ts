// Keeps the laid-out inbox in step with the server and the outbox, and decides when it may move.
import { type FetchedInbox, inbox } from './feed.ts';
import { amend, type Outgoing, outbox, returnText } from './outbox.ts';
import { rescueDrafts } from './rescue-drafts.ts';
import { cardKey, entriesOf, follow, type Slot } from './slots.ts';
import { Store } from './store.ts';

/** After this long without input, the list can be reordered without causing a wrong tap. */
const IDLE_MS = 20_000;
const BLOCK_TAPS_MS = 400;

export const slots = new Store<Slot[]>([]);

let idleTimer = 0;
let blockTimer = 0;
let isReorderWanted = true;

export function startInboxLayout(): void {
  inbox.subscribe(() => inbox.value && take(inbox.value));
  document.addEventListener('visibilitychange', () => {
    if (document.hidden) isReorderWanted = true;
  });
  for (const event of ['pointerdown', 'pointermove', 'keydown', 'scroll']) {
    addEventListener(event, postponeReordering, { passive: true, capture: true });
  }
  postponeReordering();
}

/** Puts the list in rank order, and clears away what has gone. */
export function reorder(): void {
  const entries = inbox.value ? entriesOf(inbox.value) : [];
  const layoutOf = (list: Slot[]) => list.map(({ entry }) => entry.key + entry.version).join();
  const reordered = entries.map((entry) => ({ entry }));
  if (slots.value.length > 0 && layoutOf(reordered) !== layoutOf(slots.value)) blockTaps();
  if (inbox.value)
    rescueDrafts(
      entries,
      slots.value.map(({ entry }) => entry),
    );
  slots.value = reordered;
}

export function showLatest(key: string): void {
  blockTaps();
  if (inbox.value) slots.value = follow(slots.value, entriesOf(inbox.value), [key]);
}

/** Ignores taps for a moment after the list moves, since they would hit the wrong card. */
export function blockTaps(): void {
  document.body.classList.add('shielded');
  clearTimeout(blockTimer);
  blockTimer = window.setTimeout(() => document.body.classList.remove('shielded'), BLOCK_TAPS_MS);
}

function take(reading: FetchedInbox): void {
  const entries = entriesOf(reading);
  const isOpen = (outgoing: Outgoing) =>
    outgoing.verb === 'message' ||
    outgoing.verb === 'job' ||
    entries.some(({ key }) => key === cardKey(outgoing.card));
  // Its card or box is still there after the server's reply: asked about, stopped, put off, or the answer refused.
  const returned = outbox.value.filter(
    (outgoing) =>
      !outgoing.isPast && (outgoing.repliedAt ?? Infinity) <= reading.askedAt && isOpen(outgoing),
  );
  for (const outgoing of returned) {
    if (outgoing.state === 'refused') returnText(outgoing);
    amend(outgoing.id, { isPast: true });
    if (outgoing.card.version) blockTaps();
  }
  const taken = returned.map(({ card }) => cardKey(card));
  if (isReorderWanted || slots.value.length === 0) reorder();
  else slots.value = follow(slots.value, entries, taken);
  isReorderWanted = document.hidden;
}

function postponeReordering(): void {
  clearTimeout(idleTimer);
  idleTimer = window.setTimeout(() => {
    const isBusy = document.querySelector('textarea:focus, .card details[open]');
    if (!isBusy) reorder();
    postponeReordering();
  }, IDLE_MS);
}
