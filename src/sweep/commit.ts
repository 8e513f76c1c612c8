import { existsSync, statSync } from 'node:fs';
import { explain } from '../base/errors.ts';
import { listed, shownName } from '../base/text.ts';
import { MINUTE } from '../base/time.ts';
import { commitHome, leftOutOfHome, mirrorHome } from '../change/home-repo.ts';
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
      await warnOfLeftOut(home);
      await pushMirror(home);
      return undefined;
    },
  };
}

async function warnOfLeftOut(home: Home): Promise<void> {
  const { ignored, linked } = await leftOutOfHome(home);
  const leftOut = (paths: string[]) =>
    `The record's history leaves out ${listed(paths.map(shownName))}`;
  const warnings = [
    linked.length > 0 &&
      `${leftOut(linked)}, since git does not follow symlinks or enter other repos. Move the files into ${home.root}, or add the name to its .gitignore.`,
    ignored.length > 0 &&
      `${leftOut(ignored)}, because of your global git ignore. In ${home.root}, use \`git add -f\`, or add the name to .gitignore.`,
  ];
  setNotice(home, 'left-out', warnings.filter(Boolean).join(' ') || undefined);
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
