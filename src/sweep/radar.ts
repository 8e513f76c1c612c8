import { existsSync } from 'node:fs';
import { listed } from '../base/text.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { reposOf } from '../project/repos.ts';
import { isOpen } from '../room/item.ts';
import type { Room } from '../room/room.ts';
import { scanForConflicts } from '../workspace/radar.ts';
import type { RoomDuty } from './duty.ts';

/** Passes follow every change to the home, and a scan costs a git process. */
const SCAN_EVERY_MS = 10_000;

export function radarDuty(): RoomDuty {
  let last: { items: string; at: number } | undefined;
  return {
    name: 'looking for conflicts',
    async run({ context, view: { room, conflicts } }) {
      const running = runningItems(room);
      if (running.length < 2 && conflicts.length === 0) return undefined;
      if (last?.items === running.join() && Date.now() - last.at < SCAN_EVERY_MS) return undefined;
      last = { items: running.join(), at: Date.now() };
      await watchForConflicts(context, room);
      return undefined;
    },
  };
}

/** Items that have started and are not finished, and so have a branch that may still change. */
function runningItems(room: Room): string[] {
  if (room.brief.closed) return [];
  return room.items
    .filter((item) => isOpen(item) && item.state !== 'todo' && !item.isResearch && !item.reviews)
    .map(({ id }) => id);
}

/** Marks the running items whose branches would conflict, and tells the lead of each pair once. */
function watchForConflicts(context: Context, room: Room): Promise<void> {
  const { home } = context;
  const repos = reposOf(home, room).filter((repo) => existsSync(repo));
  const scan = { paths: home, room: room.name, repos, items: runningItems(room) };
  return scanForConflicts(scan, ({ items, files }) =>
    changeRoom(context, room.name, (change) => {
      const text = `${listed(items)} would conflict in ${listed(files)}. Merge one first, or have their workers agree.`;
      change.announce({ to: 'lead', kind: 'warning', text, about: items[0], event: 'conflict' });
    }),
  );
}
