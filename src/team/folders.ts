// The folders that a team file names: where they really are, and making them.

import { chmodSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { PROGRAMS } from '../agents/registry.ts';
import { refuse } from '../base/errors.ts';
import { ifExists, realPath } from '../base/files.ts';
import type { Role, Team } from './team.ts';

/** Like `realPath`, for a path whose last parts may not exist yet. */
function futurePath(path: string): string {
  return existsSync(path) ? realPath(path) : join(futurePath(dirname(path)), basename(path));
}

export function isWithin(path: string, folder: string): boolean {
  return !/^\.\.($|\/)/.test(relative(futurePath(folder), futurePath(path)));
}

export function overlap(first: string, second: string): boolean {
  return isWithin(first, second) || isWithin(second, first);
}

export function isMounted(volume: string): boolean {
  if (!existsSync(volume)) return false;
  const path = realPath(volume);
  if (path === '/' || statSync(path).dev !== statSync(dirname(path)).dev) return true;
  // A bind mount is on its parent's device, and only Linux's mount table shows it.
  const table = ifExists(() => readFileSync('/proc/self/mounts', 'utf8')) ?? '';
  return table.includes(` ${path.replaceAll(' ', '\\040')} `);
}

/** Writing below a mount point that is not mounted would fill the disk underneath. */
export function refuseUnmounted({ storage }: Team): void {
  if (storage && !isMounted(storage.volume)) {
    refuse(`${storage.volume} is not mounted. Mount it, or take storage out of the team file.`);
  }
}

/** A role's own environment, with the variables that point at its temp folder. */
export function variablesOf(role: Role | undefined): Record<string, string> {
  return { ...role?.env, ...(role?.tmpdir && tmpdirVariables(role.tmpdir)) };
}

function tmpdirVariables(tmpdir: string): Record<string, string> {
  const own = PROGRAMS.flatMap(({ name, variables }) =>
    variables.tmpdir ? [[variables.tmpdir, join(tmpdir, name)]] : [],
  );
  return { TMPDIR: tmpdir, ...Object.fromEntries(own) };
}

export function makeTmpdir(tmpdir: string): void {
  for (const folder of Object.values(tmpdirVariables(tmpdir))) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
  }
}
