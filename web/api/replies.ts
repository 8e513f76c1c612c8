// Puts the snapshot into the shapes that the routes reply with.
import type { Changes } from '../../src/actions/merging/diff.ts';
import { listed, shorten } from '../../src/base/text.ts';
import { describeItem, whyStalled } from '../../src/describe/item.ts';
import { type LandingProgress, landingProgress, whyNotHeard } from '../../src/describe/receipt.ts';
import { absentMembers, sessionNote, sessionOf, sessionState } from '../../src/describe/session.ts';
import { messageById, recentMessages } from '../../src/messages/log.ts';
import { receiptFor, receiptId } from '../../src/messages/receipts.ts';
import { threadsOf } from '../../src/messages/threads.ts';
import type { Home } from '../../src/record/home.ts';
import type { Item } from '../../src/room/item.ts';
import { RESULT_LABELS } from '../../src/room/item-sections.ts';
import { hasNoLead } from '../../src/room/next-steps.ts';
import { waitsFor } from '../../src/room/plan.ts';
import { STATUSES } from '../../src/room/status.ts';
import { inboxOf } from '../../src/snapshot/inbox.ts';
import type { RecordJson } from '../../src/snapshot/record-json.ts';
import type { RoomView, Snapshot } from '../../src/snapshot/snapshot.ts';
import { summaryOf } from '../../src/snapshot/summary.ts';
import { markupOf } from './markup.ts';
import type * as Shape from './shapes.ts';

const MESSAGES_SHOWN = 60;
const NEWS_LENGTH = 300;

/** As much of a diff as a phone draws without stalling, for one file and for all. */
const LONGEST_FILE_PATCH = 100_000;
const LONGEST_PATCH = 1_000_000;

export function inboxReply(
  { rooms, archived, notices }: Snapshot,
  access: Shape.Access,
): Shape.InboxReply {
  const { cards, goingAhead, pausedCalls, waitingOnTeam, alarms } = inboxOf(rooms);
  const counts = STATUSES.map((name) => [
    name,
    rooms.filter(({ status }) => status === name).length + (name === 'done' ? archived.length : 0),
  ]);
  const downRooms = rooms
    .filter(({ activity }) => activity.sessions.some(({ down }) => down))
    .map(({ room }) => room.name);
  return {
    now: new Date().toISOString(),
    count: cards.length,
    pulse: Object.fromEntries(counts),
    alarms: alarms.map((alarm) => ({
      ...alarm,
      down: downRooms.includes(alarm.room) || undefined,
    })),
    cards,
    going_ahead: goingAhead,
    paused_calls: pausedCalls,
    waiting_on_team: waitingOnTeam,
    news: rooms.flatMap((view) => newsOf(view) ?? []),
    notices,
    quota: rooms[0]?.activity.quota,
    access,
  };
}

function newsOf({ room, unread, status, sentence, remedy }: RoomView): Shape.RoomNews | undefined {
  const last = unread.at(-1);
  if (!last && (status !== 'needs_you' || remedy?.kind === 'inbox')) return undefined;
  const text = shorten(last?.text ?? sentence, NEWS_LENGTH);
  return { room: room.name, room_title: room.title, unread: unread.length, from: last?.from, text };
}

export function roomRow(view: RoomView): Shape.RoomRow {
  const counted = view.room.items.filter(({ state }) => state !== 'dropped');
  const done = counted.filter(({ state }) => state === 'done').length;
  const total = counted.length + unreadableItems(view).length;
  const stalled = counted.filter((item) => whyStalled(view, item)).map(({ id }) => id);
  return { ...summaryOf(view), progress: { done, total }, stalled };
}

function unreadableItems({ room }: RoomView): string[] {
  const problems = room.problems.filter(({ file }) => file.startsWith('items/'));
  return [...new Set(problems.map(({ id, file }) => id ?? file))];
}

export function roomReply(home: Home, view: RoomView): Shape.RoomReply {
  const { room, plan, activity } = view;
  const idsOf = (items: Item[]) => items.map(({ id }) => id);
  const recent = recentMessages(home, room.name, MESSAGES_SHOWN);
  const earlierUnread = view.unread.filter(({ id }) => id < (recent[0]?.id ?? 0));
  const messages = [...earlierUnread, ...recent].map((message): Shape.ShownMessage => {
    if (message.from !== 'owner' || message.quiet || !['lead', 'all'].includes(message.to))
      return message;
    const { delivery, unheard } = receiptOf(home, [view], receiptId(room.name, message));
    return { ...message, delivery, unheard };
  });
  return {
    ...roomRow(view),
    paused: room.brief.paused,
    closed: room.brief.closed !== undefined,
    leadless: hasNoLead(room),
    has_prd: room.prd !== undefined,
    phase: room.head?.phase ?? '',
    note: room.head?.doc.preamble() ?? '',
    items: room.items.map((item) => {
      const { id, title, state, owner, dependsOn } = item;
      const stored = { id, title, state, owner, depends_on: dependsOn };
      return { ...stored, ...describeItem(view, item), standing: standingOf(view, item) };
    }),
    unreadable: unreadableItems(view),
    plan: {
      ready: idsOf(plan.ready),
      startable: idsOf(plan.startable),
      holds: Object.fromEntries(plan.holds),
    },
    sessions: activity.sessions.map((session) => ({
      ...session,
      label: sessionState(session),
      note: sessionNote(view, session),
    })),
    absent: absentMembers(view),
    threads: threadsOf(messages),
  };
}

/** For scripts, in the words of the first release. The page shows `describeItem`. */
function standingOf(view: RoomView, item: Item): string {
  const { room, plan, gates } = view;
  if (gates.some(({ member }) => member.toUpperCase() === item.id)) return 'at the gate';
  if (item.state === 'review') return 'in review';
  if (item.state === 'done' && item.merged) return 'merged';
  if (item.state !== 'todo') return whyStalled(view, item) ? 'stalled' : item.state;
  const awaited = listed(waitsFor(room, item)) || plan.holds.get(item.id);
  return awaited ? `waits for ${awaited}` : 'ready';
}

export function receiptOf(home: Home, views: RoomView[], id: string): Shape.ShownReceipt {
  const view = views.find(({ room }) => id.startsWith(`${room.name}.`));
  const receipt = receiptFor(home, id, (_room, member) =>
    Boolean(view && sessionOf(view, member)?.unreachable),
  );
  // In a job, rooms itself acts on what would go to a lead.
  if (!view || receipt.delivery !== 'saved' || hasNoLead(view.room)) return receipt;
  return { ...receipt, unheard: whyNotHeard(home, view, 'lead') };
}

/** What has come of the yes that a receipt is for. */
export function landingOf(home: Home, views: RoomView[], id: string): LandingProgress | undefined {
  const room = views.find((view) => id.startsWith(`${view.room.name}.`))?.room;
  const message = room && messageById(home, room.name, Number(id.slice(room.name.length + 1)));
  if (message?.event !== 'answered') return undefined;
  const card = room?.cards.find((each) => each.id === message.about);
  return card && landingProgress(card);
}

/** Empty, or only the labels with which an item's result starts out. */
const UNWRITTEN = new RegExp(`^(?:(?:${RESULT_LABELS.join('|')}):\\s*)*$`);

export function documentReply({ title, preamble = '', sections }: RecordJson): Shape.DocumentReply {
  const written = Object.entries(sections).filter(([, text]) => !UNWRITTEN.test(text));
  const parts = [preamble, ...written.map(([name, text]) => `## ${name}\n${text}`)];
  return { title, body: markupOf(parts.join('\n\n')) };
}

export function diffReply(changes: Changes): Shape.DiffReply {
  const { summary, added, removed, gate, unverified } = changes;
  const patches = patchesByFile(changes.patch);
  let spare = LONGEST_PATCH;
  let { truncated } = changes;
  const files = changes.files.map((file, index) => {
    const { change, text = '' } = patches[index] ?? {};
    const patch = file.binary ? '' : text;
    const fits = patch.length <= Math.min(spare, LONGEST_FILE_PATCH);
    if (fits) spare -= patch.length;
    else truncated = true;
    return { ...file, change: file.from ? ('renamed' as const) : change, patch: fits ? patch : '' };
  });
  return { summary, added, removed, files, truncated, gate, unverified };
}

type FilePatch = { change: Shape.DiffFile['change']; text: string };

/** In the order of the files. One that changed type, such as to a symlink, comes as two parts. */
function patchesByFile(patch: string): FilePatch[] {
  const patches = new Map<string, FilePatch>();
  for (const part of `\n${patch}`.split('\ndiff --git ').slice(1)) {
    const [names = '', ...lines] = part.split('\n');
    const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
    const shown = lines.filter(
      (line, index) =>
        (firstHunk >= 0 && index >= firstHunk) ||
        /^(?:rename|\w+ mode|\w+ file mode (?!100644))/.test(line),
    );
    const earlier = patches.get(names);
    patches.set(names, {
      change: earlier ? 'changed' : changeIn(lines[0] ?? ''),
      text: [earlier?.text ?? [], shown].flat().join('\n') || 'An empty file.',
    });
  }
  return [...patches.values()];
}

function changeIn(header: string): Shape.DiffFile['change'] {
  if (header.startsWith('new file')) return 'added';
  return header.startsWith('deleted file') ? 'deleted' : 'changed';
}
