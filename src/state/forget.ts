// Removes all that the state folder holds for one room.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { changedFile } from './files/archive.ts';
import { notifiedFile } from './files/home.ts';
import { allowedFile } from './files/project.ts';
import { invitationFile, logCopiedFile, logKeyFile } from './files/remote.ts';
import { locks } from './locks.ts';

/** Only `forgetRoom` calls this, once it has ended the sessions that these files describe. */
export async function removeRoomState(paths: Paths, room: string): Promise<void> {
  await withLock(locks.invitations(paths), () => {
    for (const file of invitationFile.all(paths)) if (file.read()?.room === room) file.remove();
    logKeyFile(paths, room).remove();
    logCopiedFile(paths, room).remove();
  });
  for (const file of allowedFile.all(paths)) {
    const allowed = file.read();
    if (allowed?.home === paths.root && allowed.room === room) file.remove();
  }
  await withLock(locks.notify(paths), () => forgetNotifications(paths, room));
  changedFile(paths, room).remove();
  await withLock(locks.room(paths, room), () =>
    rmSync(join(paths.state, 'rooms', room), { recursive: true, force: true, maxRetries: 5 }),
  );
}

function forgetNotifications(paths: Paths, room: string): void {
  const file = notifiedFile(paths);
  const notified = file.read();
  if (!notified) return;
  const { memory } = notified;
  memory.told = memory.told.filter((key) => key.split(' ')[1] !== room);
  delete memory.stuckSince[room];
  notified.errands = notified.errands.filter(({ notification }) => notification.room !== room);
  file.write(notified);
}
