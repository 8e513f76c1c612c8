import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { spoken } from '../parts/labels.ts';
import { Blank, Header, Waiting } from '../parts/screen.tsx';
import { inbox, type Reading } from '../state/feed.ts';
import { showToast } from '../state/hooks.ts';
import { slots, standIn, tidy } from '../state/inbox-layout.ts';
import { type Outgoing, outbox } from '../state/outbox.ts';
import type { Slot } from '../state/slots.ts';
import { useStore } from '../state/store.ts';
import { AlarmCard } from './alarm.tsx';
import { Card } from './card.tsx';
import { Said } from './outgoing-row.tsx';

const HISTORY_SHOWN = 8;

/** @param sought The key of a card that a link leads to. */
export function InboxScreen({ sought }: { sought?: string }): VNode {
  const reading = useStore(inbox);
  const laidOut = useStore(slots);
  const said = useStore(outbox);
  const standIns = laidOut.map(({ entry }) => standIn(said, entry.key));
  const history = said.filter((outgoing) => !standIns.includes(outgoing)).slice(-HISTORY_SHOWN);
  const lateCount = laidOut.filter(({ isLate }, index) => isLate && !standIns[index]).length;
  const isLoaded = reading !== undefined;

  useEffect(() => {
    if (!sought || !isLoaded) return;
    const card = document.getElementById(sought);
    card?.scrollIntoView();
    card?.focus();
    if (!card) showToast('That card no longer waits for you.');
  }, [sought, isLoaded]);

  function showNew() {
    const first = laidOut.find(({ isLate }) => isLate)?.entry.key ?? '';
    tidy();
    requestAnimationFrame(() => document.getElementById(first)?.scrollIntoView());
  }

  return (
    <>
      <Header title="Inbox" summary={reading && pulseOf(reading)}>
        {lateCount > 0 && (
          <button type="button" class="pill filled" onClick={showNew}>
            {lateCount} new
          </button>
        )}
      </Header>
      <main class="list">
        {laidOut.map((slot, index) => slotView(slot, standIns[index]))}
        {!reading && <Waiting />}
        {reading?.count === 0 && reading.alarms.length === 0 && (
          <Blank icon="check" title="Nothing needs you">
            New cards show up here as they come.
          </Blank>
        )}
        {history.length > 0 && <h2 class="heading">Earlier</h2>}
        {history.reverse().map((outgoing) => (
          <Said key={outgoing.id} outgoing={outgoing} />
        ))}
        {reading?.notices.map((notice) => (
          <p key={notice} class="trouble">
            {notice}
          </p>
        ))}
      </main>
    </>
  );
}

function slotView({ entry, fate }: Slot, outgoing: Outgoing | undefined): VNode {
  if (outgoing) return <Said key={outgoing.id} outgoing={outgoing} />;
  if (entry.kind === 'alarm')
    return <AlarmCard key={entry.key} alarm={entry.alarm} isOver={!!fate} />;
  return <Card key={entry.key} card={entry.card} stage={entry.kind} fate={fate} />;
}

/** `1 room stuck · 2 moving`. */
function pulseOf({ pulse, access }: Reading): string {
  const counts = Object.entries(pulse)
    .filter(([status, count]) => count > 0 && status !== 'done')
    .map(([status, count], index) => {
      const rooms = count === 1 ? ' room' : ' rooms';
      const state = status === 'needs_you' && count > 1 ? 'need you' : spoken(status);
      return `${count}${index === 0 ? rooms : ''} ${state}`;
    });
  return [...(access === 'read' ? ['Read-only'] : []), ...counts].join(' · ') || 'No open rooms';
}
