// git-crypt keeps its key where no worktree finds it, so its filter fails in each of them.
// A worktree is made with its files still encrypted, and stays so unless the bootstrap unlocks it.
import { DETACHED, git } from '../base/git.ts';
import { askGit } from './refs.ts';

const HAS_KEY = '[ -d "$(git rev-parse --git-dir)/git-crypt" ]';

const WITHOUT_KEY = {
  smudge: 'cat',
  // Only content that the repo already holds gets through, so no plain text is ever committed.
  clean:
    'git cat-file blob "$(git hash-object --no-filters --stdin)" 2>/dev/null || { echo "This file is encrypted, and this worktree has no key. Leave it as it was, and ask the owner." >&2; exit 1; }',
};

/** The settings that a new worktree needs, as `[key, value]`. None unless the repo is unlocked. */
export async function gitCryptSettings(repo: string): Promise<[string, string][]> {
  const pattern = '^filter\\.git-crypt.*\\.(smudge|clean)$';
  const lines = (await askGit(repo, ['config', '--get-regexp', pattern]))?.split('\n') ?? [];
  return lines.map((line) => {
    const [key = '', ...command] = line.split(' ');
    const otherwise = key.endsWith('.smudge') ? WITHOUT_KEY.smudge : WITHOUT_KEY.clean;
    return [key, `if ${HAS_KEY}; then ${command.join(' ')}; else ${otherwise}; fi`];
  });
}

/** The caller holds the repo's lock. */
export async function keepSettings(worktree: string, settings: [string, string][]): Promise<void> {
  if (settings.length === 0) return;
  await git(worktree, ['config', 'extensions.worktreeConfig', 'true'], DETACHED);
  for (const setting of settings) {
    await git(worktree, ['config', '--worktree', ...setting], DETACHED);
  }
}
