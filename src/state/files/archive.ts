// What lets a listing pass over closed rooms without reading them.
import type { Paths } from '../../base/paths.ts';
import { EMPTY } from '../content.ts';
import { textFile } from '../file.ts';

/** A line for each closed room, since JSON of thousands is slow to check. src/room owns it. */
export const closedRoomsFile = textFile('closed-rooms', /^closed rooms\n/);

/** Dates from a room's last change. While it is there, the room is read before it is archived. */
export const changedFile = textFile('changed/{room}', EMPTY, { fix: 'Empty it.' });

export function markChanged(paths: Paths, room: string): void {
  changedFile(paths, room).write('');
}
