// The commits that rooms makes itself, and how it finds them again.
import { git, noneIfFailed, tryGit, withGit } from '../base/git.ts';
import { readNote } from './integration.ts';
import type { RoomRepo } from './layout.ts';
import { askGit, contains } from './refs.ts';

/** The settings that give git a committer when the user has set none. */
export async function fallbackIdentity(repo: string, env?: NodeJS.ProcessEnv): Promise<string[]> {
  const { ok } = await tryGit(repo, ['var', 'GIT_COMMITTER_IDENT'], { env });
  return ok ? [] : ['user.name=rooms', 'user.email=rooms@localhost'];
}

/** A commit with the given content that is on no branch yet. */
export async function makeCommit(
  repo: string,
  { tree, parents, message }: { tree: string; parents: string[]; message: string },
): Promise<string> {
  const signs = await askGit(repo, ['config', '--type=bool', 'commit.gpgsign']);
  const options = [...(signs === 'true' ? ['-S'] : []), ...parents.flatMap((id) => ['-p', id])];
  return git(repo, ['commit-tree', ...options, tree], {
    config: await fallbackIdentity(repo),
    input: `${message}\n`,
  });
}

export type StepKind = 'Merge' | 'Revert';
export type Step = { kind: StepKind; commit: string };

/** The commit trailer that marks an item's merge or revert. It outranks what the record says. */
export function trailer({ room }: RoomRepo, kind: StepKind, item: string): string {
  return `Rooms-${kind}: ${room}/${item}`;
}

/** An item's merges and reverts in the history of `tip`, newest first. */
export async function stepsOf(roomRepo: RoomRepo, tip: string, item: string): Promise<Step[]> {
  const start = await readNote(roomRepo, 'roomsStart');
  const options = {
    format: { commit: '%H', reverts: '%(trailers:key=Rooms-Revert,valueonly,separator=%x20)' },
    '--topo-order': null,
    '--no-show-signature': null,
    '--basic-regexp': null,
    '--grep': [`^${trailer(roomRepo, 'Merge', item)}$`, `^${trailer(roomRepo, 'Revert', item)}$`],
    [start ? `${start}..${tip}` : tip]: null,
    '--': null,
  };
  const log = await withGit(roomRepo.repo, (git) => git.log(options)).catch(noneIfFailed);
  return (log?.all ?? []).map(({ commit, reverts }) => ({
    kind: reverts ? 'Revert' : 'Merge',
    commit,
  }));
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
