// Gives each worktree its own block of ports, so that two test servers never meet.
import { existsSync } from 'node:fs';
import { refuse } from '../base/errors.ts';
import { realPath } from '../base/files.ts';
import { jsonHash } from '../base/hash.ts';
import { withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { portsFile } from '../state/files/workspace.ts';
import { locks } from '../state/locks.ts';

const BLOCK_SIZE = 20;
/** The blocks end below 32768, where Linux starts to hand out ports of its own choosing. */
const BASES = Array.from({ length: 600 }, (_, index) => 20_000 + index * BLOCK_SIZE);

/** The first port of the block, which stays the worktree's for as long as its folder exists. */
export function portBaseOf(paths: Paths, folder: string): Promise<number> {
  const worktree = realPath(folder);
  return withLock(locks.ports(paths), async () => {
    const file = portsFile(paths);
    const blocks = (file.read()?.blocks ?? []).filter((block) => existsSync(block.worktree));
    const own = blocks.find((block) => block.worktree === worktree);
    if (own) return own.base;
    // Starting from the path keeps other homes on this machine out of the way too, as a rule.
    const first = Number.parseInt(jsonHash(worktree).slice(0, 8), 16) % BASES.length;
    const base =
      [...BASES.slice(first), ...BASES].find((each) => blocks.every(({ base }) => base !== each)) ??
      refuse(`All ${BASES.length} blocks of ports are taken. Free some with \`rooms prune\`.`);
    file.write({ blocks: [...blocks, { worktree, base }] });
    return base;
  });
}
