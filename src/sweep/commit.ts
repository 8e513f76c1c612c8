import { existsSync, statSync } from 'node:fs';
import { explain } from '../base/errors.ts';
import { MINUTE } from '../base/time.ts';
import { commitHome, mirrorHome } from '../change/home-repo.ts';
import { noteChange } from '../change/sweep-request.ts';
import { isRinging, ring, silence } from '../messages/bell.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import { setNotice } from '../snapshot/notices.ts';
import { committingFile, uncommittedFile } from '../state/files/home.ts';
import type { HomeDuty } from './duty.ts';

/** Commits the record a while after it changes, and then pushes it to its mirror. */
export function commitDuty(): HomeDuty {
  let seen: Set<Room> | undefined;
  return {
    name: 'committing the record',
    async run({ context: { home }, snapshot, byHand }) {
      // A home that has been deleted stays deleted, wherever its state folder is.
      if (!existsSync(home.root)) return undefined;
      const rooms = snapshot.rooms.map(({ room }) => room);
      // An edit by hand leaves no mark of its own.
      if (rooms.some((room) => seen && !seen.has(room))) noteChange(home);
      seen = new Set(rooms);

      const mark = uncommittedFile(home).path;
      const underWay = committingFile(home).path;
      if (!byHand && !isRinging(underWay)) {
        if (!isRinging(mark)) return undefined;
        const { mtimeMs } = statSync(mark);
        const dueAt = mtimeMs + home.config().commitDebounceMs;
        // A mark from the future was made while the clock was ahead.
        if (dueAt > Date.now() && mtimeMs < Date.now() + MINUTE) return { nextAt: new Date(dueAt) };
      }
      if (!isRinging(underWay)) ring(underWay);
      silence(mark);
      await commitHome(home);
      silence(underWay);
      await pushMirror(home);
      return undefined;
    },
  };
}

async function pushMirror(home: Home): Promise<void> {
  try {
    await mirrorHome(home);
    setNotice(home, 'mirror');
  } catch (error) {
    const cause = explain(error).slice(0, 300);
    setNotice(home, 'mirror', `The push to the record's mirror failed. ${cause}`);
  }
}
