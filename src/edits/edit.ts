import type { Change } from '../change/change.ts';
import type { Room } from '../room/room.ts';

export type Edit<Record> = {
  change: Change;
  room: Room;
  before: Record;
  after: Record;
  changed: string[];
  force: boolean;
};
