import { existsSync } from 'node:fs';
import { listed } from '../base/text.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { lenientRoomRepo, reposOf, roomRepoOf } from '../project/repos.ts';
import { isOpen } from '../room/item.ts';
import type { Room } from '../room/room.ts';
import { type Conflict, type Scan, type Side, scanForConflicts } from '../workspace/radar.ts';
import { lookAgainAt, type RoomDuty } from './duty.ts';

/** Passes follow every change to the home, and a scan costs a git process. */
const SCAN_EVERY_MS = 10_000;

export function radarDuty(): RoomDuty {
  let last: { own: string; watched: string; at: number } | undefined;
  return {
    name: 'looking for conflicts',
    async run({ context, view: { room, conflicts }, snapshot }) {
      const { home } = context;
      const items = itemsOf(room);
      if (items.length === 0 && conflicts.length === 0) return undefined;
      const repos = reposOf(home, room);
      const neighbours = (snapshot?.rooms ?? [])
        .map((view) => view.room)
        .filter((other) => other.name !== room.name && itemsOf(other).length > 0)
        .filter((other) => reposOf(home, other).some((repo) => repos.includes(repo)));
      const isAlone = neighbours.length === 0 && items.filter((it) => it.isRunning).length < 2;
      if (isAlone && conflicts.length === 0) return undefined;
      const watched = JSON.stringify([room, ...neighbours].map((it) => [it.name, itemsOf(it)]));
      const own = JSON.stringify(items);
      if (last?.own === own && Date.now() - last.at < SCAN_EVERY_MS) {
        // A neighbour's step waits for the next scan, or one step would have every room scan.
        return last.watched === watched ? undefined : lookAgainAt([last.at + SCAN_EVERY_MS]);
      }
      last = { own, watched, at: Date.now() };
      await watchForConflicts(context, room, neighbours);
      return undefined;
    },
  };
}

/** Items that have started and are not dropped, and so may have a branch. */
function itemsOf(room: Room): Side['items'] {
  if (room.brief.closed) return [];
  return room.items
    .filter(({ state }) => state !== 'todo' && state !== 'dropped')
    .filter(({ isResearch, isReview }) => !isResearch && !isReview)
    .map((item) => ({ id: item.id, isRunning: isOpen(item), isMerged: item.merged !== '' }));
}

/** Marks the items whose branches would conflict, and tells the lead of each pair once. */
async function watchForConflicts(context: Context, room: Room, neighbours: Room[]): Promise<void> {
  const { home } = context;
  const repos: Scan['repos'] = [];
  for (const repo of reposOf(home, room).filter((each) => existsSync(each))) {
    const others = neighbours
      .filter((other) => reposOf(home, other).includes(repo))
      .map((other) => ({ ...roomRepoOf(other, repo), items: itemsOf(other) }));
    const own = { ...(await lenientRoomRepo(home, room, repo)), items: itemsOf(room) };
    repos.push({ own, others });
  }
  await scanForConflicts({ paths: home, room: room.name, repos }, (conflict) =>
    changeRoom(context, room.name, (change) => {
      const [about] = conflict.items;
      change.announce({
        to: 'lead',
        kind: 'warning',
        text: describe(conflict),
        about,
        event: 'conflict',
      });
    }),
  );
}

function describe({ items, files }: Conflict): string {
  const advice = items[1].includes('/')
    ? 'They are in different rooms, so whichever lands second has to resolve it.'
    : 'Merge one first, or have their workers agree.';
  return `${listed(items)} would conflict in ${listed(files)}. ${advice}`;
}
