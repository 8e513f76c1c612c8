// Permission rules that the owner has allowed from a card, for one room or for one repo.
import { jsonHash } from '../base/hash.ts';
import type { Paths } from '../base/paths.ts';
import type { Home } from '../record/home.ts';
import { loadRoom } from '../room/load.ts';
import { labelOf, type Member } from '../sessions/member.ts';
import { type Allowed, allowedFile } from '../state/files/project.ts';
import { findBranch, reposOf } from './repos.ts';

export type { Allowed };

/** Where a member works. */
export type Reach = { room: string; repo?: string };

export async function reachOf(home: Home, member: Member): Promise<Reach> {
  const room = await loadRoom(home, member.room);
  const repos = reposOf(home, room);
  const own = repos.length > 1 ? await findBranch(home, room, labelOf(member)) : undefined;
  return { room: room.name, repo: own?.repo ?? repos[0] };
}

/** A repo's rules, and those of this home's rooms, oldest first. */
export function listAllowed(paths: Paths): Allowed[] {
  return allowedFile
    .all(paths)
    .flatMap((file) => file.read() ?? [])
    .filter(({ repo, home }) => repo !== undefined || home === paths.root)
    .sort((a, b) => a.added.localeCompare(b.added) || a.rule.localeCompare(b.rule));
}

export function appliesTo(allowed: Allowed, { room, repo }: Reach): boolean {
  return allowed.repo === undefined ? allowed.room === room : allowed.repo === repo;
}

export function allowedRules(paths: Paths, reach: Reach): string[] {
  const applying = listAllowed(paths).filter((allowed) => appliesTo(allowed, reach));
  return [...new Set(applying.map(({ rule }) => rule))];
}

export function addAllowed(
  paths: Paths,
  rule: string,
  scope: { room: string } | { repo: string },
): void {
  const entry = { rule, ...scope, home: 'room' in scope ? paths.root : undefined };
  fileOf(paths, entry).write({ ...entry, added: new Date().toISOString() });
}

export function removeAllowed(paths: Paths, allowed: Allowed): void {
  fileOf(paths, allowed).remove();
}

function fileOf(paths: Paths, { rule, home, room, repo }: Omit<Allowed, 'added'>) {
  return allowedFile(paths, jsonHash([rule, home, room, repo]));
}
