import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { describeQuota, holdingWindow } from '../../../src/room/quota.ts';
import { withSpaces } from '../parts/labels.ts';
import { Blank, Header, Waiting } from '../parts/screen.tsx';
import { withoutCommands } from '../state/advice.ts';
import { type FetchedInbox, inbox } from '../state/feed.ts';
import { showToast } from '../state/hooks.ts';
import { reorder, slots } from '../state/inbox-layout.ts';
import { type Outgoing, outbox, outgoingFor } from '../state/outbox.ts';
import type { Slot } from '../state/slots.ts';
import { useStore } from '../state/store.ts';
import { AlarmCard } from './alarm.tsx';
import { Card } from './card.tsx';
import { NewsRow } from './news-row.tsx';
import { OutgoingRow } from './outgoing-row.tsx';

const HISTORY_SHOWN = 8;

/** @param linkedKey The key of a card that a link leads to. */
export function InboxScreen({ linkedKey }: { linkedKey?: string }): VNode {
  const reading = useStore(inbox);
  const laidOut = useStore(slots);
  const said = useStore(outbox);
  const standIns = laidOut.map(({ entry }) => outgoingFor(said, entry.key));
  const others = said.filter((outgoing) => !standIns.includes(outgoing));
  const unsent = others.filter(({ repliedAt }) => !repliedAt);
  const history = others
    .filter(({ state, verb }) => state === 'sent' && verb !== 'message')
    .slice(-HISTORY_SHOWN);
  const lateCount = laidOut.filter(({ isLate }, index) => isLate && !standIns[index]).length;
  const isLoaded = reading !== undefined;

  useEffect(() => {
    if (!linkedKey || !isLoaded) return;
    const card = document.getElementById(linkedKey);
    card?.scrollIntoView();
    card?.focus();
    if (!card) showToast('That card no longer waits for you.');
  }, [linkedKey, isLoaded]);

  function showNew() {
    const first = laidOut.find(({ isLate }) => isLate)?.entry.key ?? '';
    reorder();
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
        {reading?.quota && (
          <p class={holdingWindow(reading.quota) ? 'quota held' : 'quota'}>
            {describeQuota(reading.quota, new Date(reading.now))}
          </p>
        )}
        {laidOut.map((slot, index) => slotView(slot, standIns[index]))}
        {unsent.map((outgoing) => (
          <OutgoingRow key={outgoing.id} outgoing={outgoing} />
        ))}
        {reading?.news.map((news) => (
          <NewsRow key={news.room} news={news} />
        ))}
        {reading?.notices.map((notice) => (
          <p key={notice} class="trouble">
            {withoutCommands(notice)}
          </p>
        ))}
        {!reading && <Waiting />}
        {reading?.count === 0 && reading.alarms.length + reading.news.length === 0 && (
          <Blank icon="check" title="Nothing needs you">
            New cards show up here as they come.
          </Blank>
        )}
        {history.length > 0 && <h2 class="heading">Earlier</h2>}
        {history.reverse().map((outgoing) => (
          <OutgoingRow key={outgoing.id} outgoing={outgoing} />
        ))}
      </main>
    </>
  );
}

function slotView({ entry, staleness }: Slot, outgoing: Outgoing | undefined): VNode {
  if (outgoing) return <OutgoingRow key={outgoing.id} outgoing={outgoing} />;
  if (entry.kind === 'alarm')
    return <AlarmCard key={entry.key} alarm={entry.alarm} isOver={!!staleness} />;
  return <Card key={entry.key} card={entry.card} stage={entry.kind} staleness={staleness} />;
}

/** `1 room stuck · 2 moving`. */
function pulseOf({ pulse, access }: FetchedInbox): string {
  const counts = Object.entries(pulse)
    .filter(([status, count]) => count > 0 && status !== 'done')
    .map(([status, count], index) => {
      const rooms = count === 1 ? ' room' : ' rooms';
      const state = status === 'needs_you' && count > 1 ? 'need you' : withSpaces(status);
      return `${count}${index === 0 ? rooms : ''} ${state}`;
    });
  return [...(access === 'read' ? ['Read-only'] : []), ...counts].join(' · ') || 'No open rooms';
}
