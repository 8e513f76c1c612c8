// Puts the snapshot into the shapes that the routes reply with.
import type { Changes } from '../../src/actions/merging/diff.ts';
import { listed } from '../../src/base/text.ts';
import { recentMessages } from '../../src/messages/log.ts';
import { type Receipt, receiptFor, receiptId } from '../../src/messages/receipts.ts';
import { threadsOf } from '../../src/messages/threads.ts';
import type { Home } from '../../src/record/home.ts';
import type { Item } from '../../src/room/item.ts';
import { RESULT_LABELS } from '../../src/room/item-sections.ts';
import { waitsFor } from '../../src/room/plan.ts';
import { STATUSES } from '../../src/room/status.ts';
import { inboxOf } from '../../src/snapshot/inbox.ts';
import type { RecordJson } from '../../src/snapshot/record-json.ts';
import type { RoomView, Snapshot } from '../../src/snapshot/snapshot.ts';
import { summaryOf } from '../../src/snapshot/summary.ts';
import { markupOf } from './markup.ts';
import type * as Shape from './shapes.ts';

const MESSAGES_SHOWN = 60;

/** As much of a diff as a phone draws without stalling, for one file and for all. */
const LONGEST_FILE_PATCH = 100_000;
const LONGEST_PATCH = 1_000_000;

export function inboxReply(
  { rooms, archived, notices }: Snapshot,
  access: Shape.Access,
): Shape.InboxReply {
  const { cards, goingAhead, waitingOnTeam, alarms } = inboxOf(rooms);
  const counts = STATUSES.map((name) => [
    name,
    rooms.filter(({ status }) => status === name).length + (name === 'done' ? archived.length : 0),
  ]);
  return {
    now: new Date().toISOString(),
    count: cards.length,
    pulse: Object.fromEntries(counts),
    alarms,
    cards,
    going_ahead: goingAhead,
    waiting_on_team: waitingOnTeam,
    notices,
    quota: rooms[0]?.activity.quota,
    access,
  };
}

export function roomRow(view: RoomView): Shape.RoomRow {
  const counted = view.room.items.filter(({ state }) => state !== 'dropped');
  const done = counted.filter(({ state }) => state === 'done').length;
  return { ...summaryOf(view), progress: { done, total: counted.length } };
}

export function roomReply(home: Home, view: RoomView): Shape.RoomReply {
  const { room, plan, activity } = view;
  const idsOf = (items: Item[]) => items.map(({ id }) => id);
  const messages = recentMessages(home, room.name, MESSAGES_SHOWN).map(
    (message): Shape.ShownMessage => {
      if (message.from !== 'owner' || message.quiet || !['lead', 'all'].includes(message.to))
        return message;
      return {
        ...message,
        delivery: receiptOf(home, [view], receiptId(room.name, message)).delivery,
      };
    },
  );
  return {
    ...roomRow(view),
    paused: room.brief.paused,
    closed: room.brief.closed !== undefined,
    has_prd: room.prd !== undefined,
    phase: room.head?.phase ?? '',
    note: room.head?.doc.preamble() ?? '',
    items: room.items.map((item) => {
      const { id, title, state, owner, dependsOn } = item;
      return { id, title, state, owner, depends_on: dependsOn, standing: standingOf(view, item) };
    }),
    plan: {
      ready: idsOf(plan.ready),
      startable: idsOf(plan.startable),
      holds: Object.fromEntries(plan.holds),
    },
    sessions: activity.sessions,
    threads: threadsOf(messages),
  };
}

function standingOf({ room, plan, gates }: RoomView, item: Item): string {
  if (gates.some(({ member }) => member.toUpperCase() === item.id)) return 'at the gate';
  if (item.state === 'review') return 'in review';
  if (item.state === 'done' && item.merged) return 'merged';
  if (item.state !== 'todo') return item.state;
  const awaited = listed(waitsFor(room, item)) || plan.holds.get(item.id);
  return awaited ? `waits for ${awaited}` : 'ready';
}

export function receiptOf(home: Home, views: RoomView[], id: string): Receipt {
  return receiptFor(home, id, (room, name) => {
    const { activity } = views.find((view) => view.room.name === room) ?? {};
    return Boolean(activity?.sessions.find(({ member }) => member === name)?.unreachable);
  });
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
    const patch = file.binary ? '' : (patches[index] ?? '');
    const fits = patch.length <= Math.min(spare, LONGEST_FILE_PATCH);
    if (fits) spare -= patch.length;
    else truncated = true;
    return { ...file, patch: fits ? patch : '' };
  });
  return { summary, added, removed, files, truncated, gate, unverified };
}

/** In the order of the files. One that changed type, such as to a symlink, comes as two parts. */
function patchesByFile(patch: string): string[] {
  const patches = new Map<string, string>();
  for (const part of `\n${patch}`.split('\ndiff --git ').slice(1)) {
    const [names = '', ...lines] = part.split('\n');
    const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
    const shown = lines.filter(
      (line, index) =>
        (firstHunk >= 0 && index >= firstHunk) ||
        /^(?:rename|\w+ mode|\w+ file mode (?!100644))/.test(line),
    );
    patches.set(names, [patches.get(names) ?? [], shown].flat().join('\n') || 'An empty file.');
  }
  return [...patches.values()];
}
