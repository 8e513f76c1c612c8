// The commits that rooms makes itself, and how it finds them again.
import { git } from '../base/git.ts';
import { readNote } from './integration.ts';
import type { RoomRepo } from './layout.ts';
import { askGit, contains } from './refs.ts';

/** Git options that supply an identity where the user has none. */
export async function identityFor(repo: string): Promise<string[]> {
  if (await askGit(repo, ['var', 'GIT_COMMITTER_IDENT'])) return [];
  return ['-c', 'user.name=rooms', '-c', 'user.email=rooms@localhost'];
}

/** A commit with the given content that is on no branch yet. */
export async function makeCommit(
  repo: string,
  { tree, parents, message }: { tree: string; parents: string[]; message: string },
): Promise<string> {
  const signs = await askGit(repo, ['config', '--type=bool', 'commit.gpgsign']);
  const options = [...(signs === 'true' ? ['-S'] : []), ...parents.flatMap((id) => ['-p', id])];
  return git(repo, [...(await identityFor(repo)), 'commit-tree', ...options, tree], {
    input: `${message}\n`,
  });
}

export type StepKind = 'Merge' | 'Revert';
export type Step = { kind: StepKind; commit: string };

/** Git, not the record, is the truth about what was merged: this trailer is how it says so. */
export function trailer({ room }: RoomRepo, kind: StepKind, item: string): string {
  return `Rooms-${kind}: ${room}/${item}`;
}

/** An item's merges and reverts in the history of `tip`, newest first. */
export async function stepsOf(roomRepo: RoomRepo, tip: string, item: string): Promise<Step[]> {
  const start = await readNote(roomRepo, 'roomsStart');
  const log = await askGit(roomRepo.repo, [
    'log',
    '--topo-order',
    '--no-show-signature',
    '--basic-regexp',
    ...(['Merge', 'Revert'] as const).map((kind) => `--grep=^${trailer(roomRepo, kind, item)}$`),
    '--format=%H %(trailers:key=Rooms-Revert,valueonly,separator=%x20)',
    start ? `${start}..${tip}` : tip,
    '--',
  ]);
  return (log?.split('\n') ?? []).map((line) => {
    const [commit = '', reverts] = line.split(' ');
    return { kind: reverts ? 'Revert' : 'Merge', commit };
  });
}

/** Whether `tip` has an item's commit, and has not had it reverted since. */
export async function holdsItem(
  roomRepo: RoomRepo,
  tip: string,
  item: { id: string; commit: string },
): Promise<boolean> {
  if (!(await contains(roomRepo.repo, tip, item.commit))) return false;
  return (await stepsOf(roomRepo, tip, item.id))[0]?.kind !== 'Revert';
}
