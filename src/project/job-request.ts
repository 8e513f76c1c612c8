// Which room a request for a job was given, so that a repeat of it makes no second job.
import { refuse } from '../base/errors.ts';
import type { Home } from '../record/home.ts';
import { type Item, workerOf } from '../room/item.ts';
import { roomNames } from '../room/load.ts';
import { shortHash } from '../room/record.ts';
import { readMember } from '../sessions/member.ts';
import { replyFile } from '../state/files/records.ts';

function markIn(home: Home, room: string, requestId: string) {
  return replyFile(home, room, `${shortHash(requestId)}-room`);
}

export function noteRequest(home: Home, room: string, requestId: string): void {
  markIn(home, room, requestId).write({ done: true });
}

export async function roomOfRequest(home: Home, requestId: string): Promise<string | undefined> {
  return (await roomNames(home)).find((room) => markIn(home, room, requestId).exists());
}

/** Nothing when the job's worker has still to be started. */
export function earlierStart(
  home: Home,
  room: string,
  item: Item,
): { queued: boolean } | undefined {
  if (item.state === 'dropped') refuse(`This job became ${room}, which was dropped. Ask anew.`);
  const worker = readMember(home, room, workerOf(item));
  const queued = worker?.intent === 'queued';
  return queued || worker?.launch || item.state !== 'todo' ? { queued } : undefined;
}
