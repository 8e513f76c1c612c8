// Does for an edit by hand what a command does itself: backs up a new hold, and wakes the lead
// when work can go on.
import { isDeepStrictEqual } from 'node:util';
import { listed } from '../base/text.ts';
import { changeRoom } from '../change/change.ts';
import { messagesAfter } from '../messages/log.ts';
import type { Home } from '../record/home.ts';
import { versionOf } from '../room/card.ts';
import { lacksBackup, saveCopies } from '../room/held-copies.ts';
import { isOpen } from '../room/item.ts';
import { isActive, type Room } from '../room/room.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import type { Content } from '../state/file.ts';
import { lastSweptFile, writtenFile } from '../state/files/records.ts';
import type { RoomDuty } from './duty.ts';

type Swept = Content<typeof lastSweptFile>;

export function handEditsDuty(): RoomDuty {
  let seen: Room | undefined;
  return {
    name: 'noticing edits by hand',
    async run({ context, view }) {
      const { room } = view;
      if (room === seen || room.brief.closed) return undefined;
      if (lacksBackup(context.home, room.name)) {
        await changeRoom(context, room.name, () => saveCopies(context.home, room.name, {}));
      }
      const file = lastSweptFile(context.home, room.name);
      const [before, now] = [file.read(), sweptNow(view)];
      const text = before && isActive(room) && newsFor(context.home, view, before, now);
      if (text && !room.brief.leadless) {
        await changeRoom(context, room.name, (change) => {
          // A sweep by hand may run beside the sweeper.
          if (!isDeepStrictEqual(file.read(), before)) return;
          file.write(now);
          change.announce({ to: 'lead', kind: 'status', text });
        });
      } else if (!isDeepStrictEqual(before, now)) file.write(now);
      seen = room;
      return undefined;
    },
  };
}

function sweptNow({ room, plan, lastMessageId }: RoomView): Swept {
  const records = [...room.records.values()].filter((it) => it.kind !== 'item' || isOpen(it));
  const unusable = [...room.problems, ...room.edited].flatMap(({ id }) => id ?? []);
  return {
    versions: Object.fromEntries(records.map(({ id, doc }) => [id, versionOf(doc)])),
    startable: isActive(room) ? plan.startable.map(({ id }) => id) : [],
    unusable: [...new Set(unusable)],
    lastMessageId,
  };
}

function newsFor(home: Home, view: RoomView, before: Swept, now: Swept): string | undefined {
  const { room, activity } = view;
  const stillUnusable = new Set(now.unusable);
  const usable = before.unusable.filter((id) => room.records.has(id) && !stillUnusable.has(id));
  const since = usable.length > 0 ? messagesAfter(home, room.name, before.lastMessageId) : [];
  const told = new Set(since.filter(({ to }) => to === 'lead').map(({ about }) => about));
  const mended = usable.filter((id) => !told.has(id));

  const wasStartable = new Set(before.startable);
  const freed = now.startable.filter((id) => !wasStartable.has(id));
  const canStart = freed.length > 0 ? ` ${listed(freed)} can start.` : '';
  const next = `Read \`rooms status ${room.name}\` and carry on.`;
  if (mended.length > 0) return `${listed(mended)} can be used again.${canStart} ${next}`;

  // A lead in a turn may have made the edit, and is shown what can start when its turn ends.
  const isLeadBusy = activity.sessions.some(
    ({ role, state }) => role === 'lead' && state === 'busy',
  );
  const edited = freed.length > 0 && !isLeadBusy ? editedByHand(home, room, before, now) : [];
  return edited.length > 0 ? `Edited by hand: ${listed(edited)}.${canStart} ${next}` : undefined;
}

/** The records that differ from the last sweep, in a way that no command wrote. */
function editedByHand(home: Home, room: Room, before: Swept, now: Swept): string[] {
  const written = new Set(writtenFile(home, room.name).read()?.split('\n'));
  return Object.keys({ ...before.versions, ...now.versions }).filter((id) => {
    const record = room.records.get(id);
    const version = record && versionOf(record.doc);
    return version && version !== before.versions[id] && !written.has(version);
  });
}
