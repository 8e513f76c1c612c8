import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder } from '../base/files.ts';
import { roomState } from '../base/paths.ts';
import { DAY } from '../base/time.ts';
import { changeRoom } from '../change/change.ts';
import { journalFile } from '../change/journal.ts';
import type { RoomDuty } from './duty.ts';

/** Finishes changes that a crash cut short, and forgets replies too old to be asked for again. */
export const recoveryDuty: RoomDuty = {
  name: 'finishing interrupted changes',
  async run({ context, view: { room }, wokeUp }) {
    // Any change first finishes the one before it.
    if (existsSync(journalFile(context.home, room.name))) {
      await changeRoom(context, room.name, () => {});
    }
    if (wokeUp) removeOld(roomState(context.home, room.name, 'replies'));
    return undefined;
  },
};

function removeOld(folder: string): void {
  for (const name of listFolder(folder)) {
    const path = join(folder, name);
    const written = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - written > 7 * DAY) rmSync(path, { force: true });
  }
}
