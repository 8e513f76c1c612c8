import type { InboxCard } from '../../src/room/inbox.ts';
import { inboxOf } from '../../src/snapshot/inbox.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { type Entry, keyOf, section } from './entry.ts';

/** @param answered The keys of cards whose answers are on their way. */
export function inboxEntries(views: RoomView[], answered: ReadonlySet<string>): Entry[] {
  const inbox = inboxOf(views);
  const byName = new Map(views.map((view) => [view.room.name, view]));
  const cards = (all: InboxCard[], stage: Entry<'card'>['stage']) =>
    all.flatMap((card): Entry[] => {
      const key = keyOf(card.room, card.id);
      const view = byName.get(card.room);
      return view && !answered.has(key) ? [{ kind: 'card', key, view, card, stage }] : [];
    });
  // One row brings back all that was lost, so those rooms need no row of their own.
  const alarms = inbox.alarms.flatMap(({ room, remedy }): Entry[] => {
    const view = byName.get(room);
    return view && (remedy?.kind !== 'up' || remedy.member)
      ? [{ kind: 'alarm', key: keyOf(room, 'stuck'), view }]
      : [];
  });
  const sessions = views.flatMap(({ activity }) => activity.sessions.filter(({ lost }) => lost));
  const lost: Entry[] = sessions.length > 0 ? [{ kind: 'lost', key: '/lost', sessions }] : [];
  return [
    ...lost,
    ...cards(inbox.cards, 'open'),
    ...section('Stuck', alarms),
    ...section('Unread', views.flatMap(replyEntries)),
    ...section('Going ahead unless you stop it', cards(inbox.goingAhead, 'going_ahead')),
    ...section('Paused with its room', cards(inbox.pausedCalls, 'paused')),
    ...section('You asked, and the lead has not replied', cards(inbox.waitingOnTeam, 'asked')),
  ];
}

function replyEntries(view: RoomView): Entry[] {
  const latest = new Map(view.unread.map((message) => [message.from, message]));
  return [...latest].map(([member, message]) => ({
    kind: 'reply',
    key: keyOf(view.room.name, `unread from ${member}`),
    view,
    message,
    thread: view.unread.filter(({ from }) => from === member),
  }));
}

export function needsAttention(entry: Entry): boolean {
  if (entry.kind === 'card') return entry.stage === 'open';
  return entry.kind === 'alarm' || entry.kind === 'lost';
}
