// Changes as plain data, for the command line, the dashboard and the page.
import { withGit } from '../base/git.ts';
import { plural, shownName, withControlsSpelled } from '../base/text.ts';
import { stepsOf } from './commits.ts';
import type { RoomRepo } from './layout.ts';
import { contains, forkPoint } from './refs.ts';

export type ChangedFile = {
  path: string;
  /** Its old path, if it was renamed. */
  from?: string;
  added: number;
  removed: number;
  binary: boolean;
};

export type Diff = {
  files: ChangedFile[];
  added: number;
  removed: number;
  /** `4 files, +182 −12` */
  summary: string;
  /** A unified diff with no colour. Controls and bidi marks are spelled out, as in file names. */
  patch: string;
  /** True when the patch is too large and was cut or left out. The list of files is whole. */
  truncated: boolean;
};

/** A changed file as git has it. */
export type FileVersion = {
  /** Its real name, with nothing spelled out. */
  path: string;
  /** Differs whenever its content or its mode does. */
  version: string;
};

export type Range = [from: string, to: string];

const MAX_LINES = 200_000;
const MAX_CHARACTERS = 10_000_000;

/** These override the user's settings, so that the patch is plain and runs no other program. */
const PLAIN_DIFF = [
  ...['--no-color', '--no-ext-diff', '--no-textconv', '--submodule=short'],
  ...['--find-renames', '--src-prefix=a/', '--dst-prefix=b/'],
];

export async function diffOf(repo: string, range: Range, withPatch = true): Promise<Diff> {
  const diff = (...flags: string[]) =>
    withGit(repo, (git) => git.diff([...PLAIN_DIFF, ...flags, ...range, '--']), {
      config: ['core.quotePath=false', 'diff.suppressBlankEmpty=false'],
    });
  const files = parseNumstat(await diff('--numstat', '-z'));
  const added = files.reduce((sum, file) => sum + file.added, 0);
  const removed = files.reduce((sum, file) => sum + file.removed, 0);
  const isTooLong = added + removed > MAX_LINES;
  const raw = withPatch && !isTooLong ? (await diff()).replace(/\n$/, '') : '';
  const patch = withControlsSpelled(raw.slice(0, MAX_CHARACTERS + 1));
  return {
    files,
    added,
    removed,
    summary: `${plural(files.length, 'file')}, +${added} −${removed}`,
    patch: patch.slice(0, MAX_CHARACTERS),
    truncated: isTooLong || patch.length > MAX_CHARACTERS,
  };
}

/** simple-git's `diffSummary` leaves unusual names quoted, and a rename as `{a => b}`. */
function parseNumstat(output: string): ChangedFile[] {
  const entries = output.split('\0').filter(Boolean);
  const files: ChangedFile[] = [];
  for (let index = 0; index < entries.length; index++) {
    const [added = '', removed = '', ...name] = (entries[index] ?? '').split('\t');
    const path = name.join('\t');
    // A rename has no name of its own: the old and the new follow as entries.
    const next = () => shownName(entries[++index] ?? '');
    const names = path ? { path: shownName(path) } : { from: next(), path: next() };
    const binary = added === '-';
    files.push({ ...names, added: Number(added) || 0, removed: Number(removed) || 0, binary });
  }
  return files;
}

/** The files of `diffOf`, in the same order, as they are at the end of the range. */
export async function versionsIn(repo: string, range: Range): Promise<FileVersion[]> {
  const flags = [...PLAIN_DIFF, '--raw', '--no-abbrev', '-z', ...range, '--'];
  const entries = (await withGit(repo, (git) => git.diff(flags))).split('\0');
  const files: FileVersion[] = [];
  for (let index = 0; entries[index]; index++) {
    const [, mode, , blob, status = ''] = (entries[index] ?? '').split(' ');
    index += status.startsWith('R') ? 2 : 1;
    files.push({ path: entries[index] ?? '', version: `${mode} ${blob}` });
  }
  return files;
}

/** What an item adds to `target`, or what it added when it was merged. */
export async function itemRange(
  roomRepo: RoomRepo,
  target: string,
  item: { id: string; commit: string },
): Promise<Range> {
  let before = target;
  if (await contains(roomRepo.repo, target, item.commit)) {
    const first = (await stepsOf(roomRepo, target, item.id)).at(-1);
    if (first) before = `${first.commit}^`;
  }
  return [await forkPoint(roomRepo.repo, before, item.commit), item.commit];
}
