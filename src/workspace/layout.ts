// Where a room's branches and worktrees are.
import { basename, dirname, join } from 'node:path';
import type { Paths } from '../base/paths.ts';

/** One room in one of its repos. */
export type RoomRepo = {
  repo: string;
  room: string;
  /** The brief's `code:` field: `<branch> at <worktree>`, or the branch alone. */
  code?: string;
  /** The team file's `repo.base`. */
  base?: string;
  /** The folder for new worktrees. By default they go beside the repo. */
  storage?: string;
};

/** A room's repo, with the settings for setting up and checking its worktrees. */
export type Workspace = RoomRepo & {
  paths: Paths;
  env: NodeJS.ProcessEnv;
  copy: readonly string[];
  bootstrap?: string;
  bootstrapTimeoutMs: number;
  gate?: { command: string; timeoutMs: number };
  /** Shows progress and scripts' output to whoever is waiting. */
  show(line: string): void;
};

export const INTEGRATION = 'int';

/** The name of the throwaway worktree where merges are tried. No member's name has a dot. */
export const TRIAL = 'int.gate';

const LAND_CHECKOUT = 'try.';

/** The name of the owner's checkout of a commit that would land. */
export function landCheckoutName(commit: string): string {
  return LAND_CHECKOUT + commit.replace(/[^\da-f]/g, '').slice(0, 10);
}

/** The commit that it was made at, if this names such a checkout. */
export function landCheckoutCommit(name: string): string | undefined {
  return name.startsWith(LAND_CHECKOUT) ? name.slice(LAND_CHECKOUT.length) : undefined;
}

export function branchOf({ room }: RoomRepo, member: string): string {
  return `rooms/${room}/${member.toLowerCase()}`;
}

export function integrationBranch(roomRepo: RoomRepo): string {
  return roomRepo.code?.trim().split(/\s+/)[0] || branchOf(roomRepo, INTEGRATION);
}

/** Where a member's worktree goes when it is made. */
export function worktreePath({ repo, room, storage }: RoomRepo, member: string): string {
  // The usual home of a bare repo, whose name would hide every worktree.
  const name = basename(basename(repo) === '.bare' ? dirname(repo) : repo);
  return join(storage ?? dirname(repo), `${name}-${room}-${member.toLowerCase()}`);
}
