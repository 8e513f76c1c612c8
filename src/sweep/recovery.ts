import type { Paths } from '../base/paths.ts';
import { DAY } from '../base/time.ts';
import { changeRoom } from '../change/change.ts';
import { journalFile, replyFile } from '../state/files/records.ts';
import type { RoomDuty } from './duty.ts';

/** Finishes changes that a crash cut short, and forgets replies too old to be asked for again. */
export const recoveryDuty: RoomDuty = {
  name: 'finishing interrupted changes',
  async run({ context, view: { room }, wokeUp }) {
    // Any change first finishes the one before it.
    if (journalFile(context.home, room.name).exists()) {
      await changeRoom(context, room.name, () => {});
    }
    if (wokeUp) removeOldReplies(context.home, room.name);
    return undefined;
  },
};

function removeOldReplies(paths: Paths, room: string): void {
  for (const file of replyFile.all(paths, room)) {
    if (Date.now() - file.modifiedAt() > 7 * DAY) file.remove();
  }
}
