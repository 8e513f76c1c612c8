// A member that works on a target keeps a worktree here too, which mirrors its branch. For any
// other member each of these costs one look at a file, and loads nothing more.
import { existsSync } from 'node:fs';
import { readState } from '../../base/files.ts';
import { type Paths, roomState } from '../../base/paths.ts';
import type { Context } from '../../change/context.ts';

export type Away = {
  room: string;
  name: string;
  target: string;
  branch: string;
  integration: string;
  /** Here. */
  repo: string;
  mirror: string;
  /** There. */
  clone: string;
  worktree: string;
  /** The branch's commit when both sides last agreed. */
  agreed: string;
  /** Whether any of its work has come back yet. */
  hasReturned?: boolean;
  /** The integration branch's commit when it was last sent. */
  sent?: string;
};

export type BringOptions = {
  /** When the target does not answer, warns and makes do with the work that came back before. */
  orLastCopy?: boolean;
};

export function awayFile(paths: Paths, room: string, member: string): string {
  return roomState(paths, room, 'away', `${member.toLowerCase()}.json`);
}

export function awayOf(paths: Paths, room: string, member: string): Away | undefined {
  return readState(awayFile(paths, room, member));
}

/** Fetches the member's branch, and gives the files that are not committed on its target. */
export async function bringBack(
  context: Context,
  room: string,
  member: string,
  options: BringOptions = {},
): Promise<string[] | undefined> {
  const away = awayOf(context.home, room, member);
  return away && (await import('./mirror.ts')).updateMirror(context, away, options);
}

/** Once its mirror has gone, removes the worktree on the target, unless that holds more work. */
export async function clearAway(context: Context, room: string, member: string): Promise<void> {
  const away = awayOf(context.home, room, member);
  if (!away || existsSync(away.mirror)) return;
  await (await import('./mirror.ts')).removeThere(context, away);
}
