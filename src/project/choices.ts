// What the owner has chosen for one room, where an agent could write the same into its files.
import type { Paths } from '../base/paths.ts';
import type { Brief } from '../room/brief.ts';
import { type RoomChoices, roomChoicesFile } from '../state/files/workspace.ts';

export const NO_CHOICES: RoomChoices = { branches: [], madeBranches: [], teams: [] };

export function addChoice(
  paths: Paths,
  room: string,
  kind: keyof RoomChoices,
  value: string,
): void {
  const file = roomChoicesFile(paths, room);
  const choices = file.read() ?? NO_CHOICES;
  const chosen = choices[kind] ?? [];
  if (!chosen.includes(value)) file.write({ ...choices, [kind]: [...chosen, value] });
}

export function isChosen(
  paths: Paths,
  room: string,
  kind: keyof RoomChoices,
  value: string,
): boolean {
  return roomChoicesFile(paths, room).read()?.[kind]?.includes(value) ?? false;
}

/** The branch in a brief's `code:`, read as the merge queue reads it. */
export function codeBranchOf(brief: Brief): string | undefined {
  return brief.code?.branch.trim().split(/\s+/)[0] || undefined;
}
