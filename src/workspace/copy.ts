// Copies the ignored files that a fresh checkout lacks, such as .env.local and CLAUDE.local.md.
import { constants, copyFileSync, existsSync, lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { refuse } from '../base/errors.ts';
import { ifExists } from '../base/files.ts';
import { git } from '../base/git.ts';
import { localInstructions } from './instructions.ts';
import type { Workspace } from './layout.ts';
import { mainCheckout } from './ownership.ts';
import { ignoredAmong } from './refs.ts';

const INCLUDE_FILE = '.worktreeinclude';

export async function filesToCopy(workspace: Workspace): Promise<string[]> {
  const { copy, show } = workspace;
  const repo = mainCheckout(workspace.repo);
  for (const path of copy) {
    if (!entryAt(repo, path)) show(`warning: copy names ${path}, which is not in ${repo}.`);
  }
  const named = copy.flatMap((path) => filesUnder(repo, relative(repo, join(repo, path))));
  const included = (await includedFiles(repo)).filter((file) => entryAt(repo, file)?.isFile());
  return [...new Set([...named, ...included])];
}

export async function copyInto(workspace: Workspace, worktree: string): Promise<void> {
  const repo = mainCheckout(workspace.repo);
  const instructions = await ignoredAmong(worktree, await localInstructions(repo));
  for (const file of [...(await filesToCopy(workspace)), ...instructions]) {
    refuseLinks(worktree, dirname(file));
    if (entryAt(worktree, file)) continue;
    mkdirSync(dirname(join(worktree, file)), { recursive: true });
    copyFileSync(join(repo, file), join(worktree, file), constants.COPYFILE_FICLONE);
  }
}

function entryAt(root: string, path: string) {
  return ifExists(() => lstatSync(join(root, path)));
}

function filesUnder(repo: string, path: string): string[] {
  refuseLinks(repo, path);
  const entry = entryAt(repo, path);
  if (!entry?.isDirectory()) return entry?.isFile() ? [path] : [];
  return readdirSync(join(repo, path)).flatMap((name) => filesUnder(repo, join(path, name)));
}

/** A link anywhere along the path could lead out of the checkout. */
function refuseLinks(root: string, path: string): void {
  for (let part = path; part !== '.'; part = dirname(part)) {
    if (entryAt(root, part)?.isSymbolicLink()) {
      refuse(`Cannot copy through the symlink ${join(root, part)}. Make it in bootstrap instead.`);
    }
  }
}

/** As in Claude Code: the files that match a pattern there and that git ignores. */
async function includedFiles(repo: string): Promise<string[]> {
  if (!existsSync(join(repo, INCLUDE_FILE))) return [];
  const untracked = ['ls-files', '-z', '--others', '--ignored', `--exclude-from=${INCLUDE_FILE}`];
  return ignoredAmong(repo, (await git(repo, untracked)).split('\0').filter(Boolean));
}
