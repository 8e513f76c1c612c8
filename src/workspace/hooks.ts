// Git hooks that live in a folder of the checkout which git does not track, as husky's do.
// Git looks for that folder in each worktree, and runs no hook if it is not there.
import { cpSync, existsSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, normalize } from 'node:path';
import { askGit } from './refs.ts';

/** Run it after the bootstrap, which may install the hooks itself. */
export async function copyHooks(checkout: string, worktree: string): Promise<void> {
  const setting = await askGit(worktree, ['config', '--type=path', 'core.hooksPath']);
  const folder = normalize(setting ?? '.');
  if (folder === '.' || isAbsolute(folder) || folder.startsWith('../')) return;
  const [from, to] = [join(checkout, folder), join(worktree, folder)];
  // In a worktree `.git` is a file, so nothing can be put under it.
  if (!existsSync(from) || folder.startsWith('.git/')) return;
  const isNew = !existsSync(to);
  const ignored = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--', folder];
  const files = isNew ? [folder] : ((await askGit(checkout, ignored))?.split('\0') ?? []);
  const options = { recursive: true, dereference: true, force: false, filter: existsSync };
  for (const file of files.filter(Boolean))
    cpSync(join(checkout, file), join(worktree, file), options);
  if (isNew) writeFileSync(join(to, '.gitignore'), '*\n');
}
