// The commits that rooms makes itself, and how it finds them again.
import { git, tryGit } from '../base/git.ts';
import { readNote } from './integration.ts';
import { integrationBranch, type RoomRepo } from './layout.ts';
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

/** `Part` is some of an item's work that came in on another item's branch. */
export type StepKind = 'Merge' | 'Part' | 'Revert';

/** Whether all that the base has of a reverted item could be put back, or not. */
type KeepKind = 'Keep' | 'Lose';

export type Step = {
  kind: StepKind;
  item: string;
  commit: string;
  parents: string[];
  /** Whether it changes nothing but this item's work. A merge made in one piece may hold more. */
  isExact: boolean;
  /** For a revert: the later commits that put back what the base has of the work, oldest first. */
  keeps: { commit: string; isWhole: boolean }[];
};

/** The commit trailer that marks an item's merge or revert. It outranks what the record says. */
export function trailer({ room }: RoomRepo, kind: StepKind | KeepKind, item: string): string {
  return `Rooms-${kind}: ${room}/${item}`;
}

/** Marks an exact step. It names the first parent, which gives away a copy made by a rebase. */
export function exactTrailer(parent: string): string {
  return `Rooms-Onto: ${parent}`;
}

/** Says that a reverted item's `commit`, which the base has, has been dealt with. */
export function keptTrailer(commit: string): string {
  return `Rooms-Kept: ${commit}`;
}

export function landedNote(branch: string): string {
  return `Note that ${branch} has landed`;
}

export type History = {
  /** Oldest first. */
  steps: Step[];
  /** The commits that were squashed onto the base, of which they are therefore no ancestors. */
  squashed: string[];
  /** The commits that `keptTrailer` names. */
  kept: string[];
};

/** What rooms has done for this room in the history of `tip`, by default since it began. */
export async function historyOf(roomRepo: RoomRepo, tip: string, since?: string): Promise<History> {
  const start = since ?? (await readNote(roomRepo, 'roomsStart'));
  const note = landedNote(integrationBranch(roomRepo));
  const log = await askGit(roomRepo.repo, [
    ...['log', '-z', '--format=%H %P%n%B', '--topo-order', '--reverse', '--no-show-signature'],
    ...['--fixed-strings', '--grep=Rooms-', `--grep=${note}`],
    ...[start ? `${start}..${tip}` : tip, '--'],
  ]);
  const history: History = { steps: [], squashed: [], kept: [] };
  for (const entry of log?.split('\0') ?? []) {
    const [ids = '', ...lines] = entry.split('\n');
    const [commit = '', ...parents] = ids.split(' ');
    const [parent = ''] = parents;
    if (lines[0] === note && parents.length > 1) history.squashed.push(parent);
    const isExact = lines.includes(exactTrailer(parent));
    if (!isExact && lines.some((line) => line.startsWith(exactTrailer('')))) continue;
    const after = (prefix: string) =>
      lines.filter((line) => line.startsWith(prefix)).map((line) => line.slice(prefix.length));
    if (isExact) history.kept.push(...after(keptTrailer('')));
    for (const kind of ['Merge', 'Part', 'Revert', 'Keep', 'Lose'] as const) {
      for (const item of after(trailer(roomRepo, kind, ''))) {
        addTo(history, kind, { item, commit, parents, isExact });
      }
    }
  }
  return history;
}

function addTo({ steps }: History, kind: StepKind | KeepKind, step: Omit<Step, 'kind' | 'keeps'>) {
  if (kind === 'Keep' || kind === 'Lose') {
    const revert = steps.findLast((each) => each.item === step.item && each.kind === 'Revert');
    revert?.keeps.push({ commit: step.commit, isWhole: kind === 'Keep' });
  } else steps.push({ ...step, kind, keeps: [] });
}

/** An item's steps in the history of `tip`, newest first. */
export async function stepsOf(roomRepo: RoomRepo, tip: string, id: string): Promise<Step[]> {
  const { steps } = await historyOf(roomRepo, tip);
  return steps.filter(({ item }) => item === id).reverse();
}

/** Where an item's work stands after its steps. Each list is oldest first. */
export type Standing = {
  /** The steps whose changes are on the branch. */
  applied: Step[];
  /** The reverts that no merge has undone since, and the steps that they took out. */
  reverts: Step[];
  undone: Step[];
};

export function standingOf({ steps }: History, id: string): Standing {
  let standing: Standing = { applied: [], reverts: [], undone: [] };
  for (const step of steps.filter(({ item }) => item === id)) {
    const { applied, reverts, undone } = standing;
    if (step.kind === 'Part') applied.push(step);
    else if (step.kind === 'Revert') {
      standing = { applied: [], reverts: [...reverts, step], undone: [...undone, ...applied] };
    } else {
      // Undoing an inexact revert brings back others' work too, so go by the merges themselves.
      const isMixed = step.parents.length === 1 && reverts.some(({ isExact }) => !isExact);
      standing = { applied: [...applied, ...(isMixed ? undone : [step])], reverts: [], undone: [] };
    }
  }
  return standing;
}

export async function isReverted(roomRepo: RoomRepo, tip: string, id: string): Promise<boolean> {
  return standingOf(await historyOf(roomRepo, tip), id).reverts.length > 0;
}

/** Whether `tip` has an item's commit, and has not had it reverted since. */
export async function holdsItem(
  roomRepo: RoomRepo,
  tip: string,
  item: { id: string; commit: string },
): Promise<boolean> {
  if (!(await contains(roomRepo.repo, tip, item.commit))) return false;
  return !(await isReverted(roomRepo, tip, item.id));
}
