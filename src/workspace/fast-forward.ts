// Updates a checkout's files. Git leaves them half written when the disk fills, so this notes what
// it is doing, and puts them back: at once if it can, and otherwise at the next try.
import { existsSync, lstatSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { ifExists } from '../base/files.ts';
import { DETACHED, git, tryGit } from '../base/git.ts';
import { movingFile } from '../state/files/workspace.ts';
import { uncommittedIn } from './checkouts.ts';
import { contains, diffNames } from './refs.ts';
import { gitFolder, withRepoLock } from './repo.ts';

/** The `--no-` flags override user settings and defaults that would change what this does. */
const FAST_FORWARD = [
  ...['merge', '-q', '--ff-only'],
  ...['--no-squash', '--no-autostash', '--no-overwrite-ignore'],
];

/** The caller has checked that no file that changes has uncommitted changes. */
export function fastForward(checkout: string, from: string, to: string): Promise<void> {
  return withRepoLock(checkout, () => moveFiles(checkout, from, to));
}

async function moveFiles(checkout: string, from: string, to: string): Promise<void> {
  const folder = await gitFolder(checkout);
  const mark = movingFile(folder);
  mark.write({ from, to });
  // Killing rooms must not leave the files half updated.
  const { ok, code, stderr } = await tryGit(checkout, [...FAST_FORWARD, to], DETACHED);
  if (ok) return mark.remove();
  // A git that was killed has left its lock.
  if (code === null) rmSync(join(folder, 'index.lock'), { force: true });
  const state = await undoMove(checkout, folder).then(
    () => 'Its files are as they were.',
    () => 'Some of its files are half written. Do not commit them: the next try puts them right.',
  );
  const cause = stderr.trim().split('\n')[0] || 'it was interrupted';
  refuse(`git could not update ${checkout} (${cause}). ${state} Fix that, then try again.`);
}

/** Undoes what a failed fast-forward wrote. A file that someone has edited since is left alone. */
export async function putBack(checkout: string): Promise<void> {
  const folder = await gitFolder(checkout);
  if (movingFile(folder).exists()) await withRepoLock(checkout, () => undoMove(checkout, folder));
}

async function undoMove(checkout: string, folder: string): Promise<void> {
  const mark = movingFile(folder);
  const move = mark.read();
  // With the index locked, git is still at work.
  if (!move || existsSync(join(folder, 'index.lock'))) return;
  const { from, to } = move;
  if (!(await contains(checkout, 'HEAD', to))) {
    const changing = new Set(await diffNames(checkout, [from, to]));
    const written: string[] = [];
    for (const file of await uncommittedIn(checkout)) {
      if (changing.has(file) && (await isWrittenFrom(checkout, file, [to, from])))
        written.push(file);
    }
    await restore(checkout, written);
  }
  mark.remove();
}

/** Whether a file is missing, or holds the start of what one of the commits has there. */
async function isWrittenFrom(checkout: string, file: string, commits: string[]): Promise<boolean> {
  const path = join(checkout, file);
  const entry = ifExists(() => lstatSync(path));
  if (!entry || entry.isDirectory()) return !entry;
  const text = entry.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, 'utf8');
  // The file may end in the middle of a character.
  const start = text.replace(/\uFFFD$/, '');
  for (const commit of commits) {
    const { ok, stdout } = await tryGit(checkout, ['cat-file', '--filters', `${commit}:${file}`]);
    if (ok && `${stdout}\n`.startsWith(start)) return true;
  }
  return false;
}

async function restore(checkout: string, files: string[]): Promise<void> {
  if (files.length === 0) return;
  // Removing them first makes room on the disk.
  for (const file of files) rmSync(join(checkout, file), { force: true });
  const paths = ['--pathspec-from-file=-', '--pathspec-file-nul'];
  const given = (names: string[]) => ({ ...DETACHED, input: names.join('\0') });
  await git(checkout, ['--literal-pathspecs', 'reset', '-q', 'HEAD', ...paths], given(files));
  const missing = (await uncommittedIn(checkout)).filter((file) => files.includes(file));
  await git(checkout, ['checkout-index', '--force', '--index', '-z', '--stdin'], given(missing));
}
