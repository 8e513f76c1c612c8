// Background work has no terminal to fail in, so its failures wait here until it succeeds again.

import type { Paths } from '../base/paths.ts';
import type { Home } from '../record/home.ts';
import type { Room } from '../room/room.ts';
import { hasFields } from '../state/content.ts';
import { noticesFile } from '../state/files/home.ts';
import { missingRepoNotices } from './missing-repos.ts';
import { remoteBaseNotices } from './remote-bases.ts';

export function readNotices(paths: Paths): string[] {
  return Object.values(noticesFile(paths).read() ?? {});
}

/** What to show beside these rooms: the waiting failures, and repos that are gone or behind. */
export function noticesFor(home: Home, views: { room: Room }[]): string[] {
  return [
    ...readNotices(home),
    ...views.flatMap(({ room }) => missingRepoNotices(home, room)),
    ...remoteBaseNotices(home, views),
  ];
}

/** Sets the notice on a subject, or clears it when there is no text. */
export function setNotice(paths: Paths, subject: string, text?: string): void {
  const file = noticesFile(paths);
  const notices = file.read() ?? {};
  if (notices[subject] === text) return;
  if (text === undefined) delete notices[subject];
  else notices[subject] = text;
  if (hasFields(notices)) file.write(notices);
  else file.remove();
}
