// Commits made one after another on the trial worktree's detached HEAD.
import { refuse } from '../base/errors.ts';
import { git, tryGit } from '../base/git.ts';
import { inertText } from '../base/inert-text.ts';
import { exactTrailer, fallbackIdentity } from './commits.ts';
import { diffNames, revParse } from './refs.ts';

/** Git hooks are skipped: the gate does the checking, and the bootstrap may not have run yet. */
export const NO_HOOKS = 'core.hooksPath=/dev/null';

export class Conflict extends Error {
  readonly files: string[];

  constructor(files: string[]) {
    super(`There is a conflict in ${files.join(', ')}.`);
    this.files = files;
  }
}

/** For `.catch`, where a conflict is an answer. */
export function asConflict(error: unknown): Conflict {
  if (error instanceof Conflict) return error;
  throw error;
}

/** `merge`, `undo` and `pick` only stage their change, and throw a `Conflict` when they cannot. */
export class Draft {
  readonly worktree: string;
  readonly #config: string[];
  head: string;

  private constructor(worktree: string, head: string, config: string[]) {
    this.worktree = worktree;
    this.head = head;
    this.#config = config;
  }

  static async open(worktree: string, head: string): Promise<Draft> {
    const identity = await fallbackIdentity(worktree);
    return new Draft(worktree, head, [NO_HOOKS, 'rerere.enabled=false', ...identity]);
  }

  /** With `ancestryOnly`, the files stay as they are. */
  merge(commit: string, ancestryOnly = false): Promise<void> {
    const strategy = ancestryOnly ? ['--strategy=ours'] : [];
    return this.#stage(['merge', '-q', '--no-ff', '--no-commit', ...strategy, commit]);
  }

  undo(commit: string): Promise<void> {
    return this.#stage(['revert', '--no-commit', '--mainline=1', commit]);
  }

  pick(commit: string): Promise<void> {
    return this.#stage(['cherry-pick', '--no-commit', '--mainline=1', commit]);
  }

  staged(): Promise<string[]> {
    return diffNames(this.worktree, ['--cached', 'HEAD']);
  }

  /** Takes these staged or conflicting files back to how the last commit has them. */
  async leaveOut(files: string[]): Promise<void> {
    if (files.length === 0) return;
    const paths = ['--pathspec-from-file=-', '--pathspec-file-nul'];
    await this.#git(['--literal-pathspecs', 'reset', '-q', 'HEAD', ...paths], files.join('\0'));
    await this.#git(['checkout-index', '--all', '--force']);
    await this.#git(['clean', '-q', '-f', '-d']);
  }

  async commit(subject: string, trailers: string[] = []): Promise<string> {
    const message = [inertText(subject), '', ...trailers].join('\n');
    await this.#git(['commit', '-q', '--allow-empty', '--cleanup=whitespace', '--file=-'], message);
    this.head = await revParse(this.worktree, 'HEAD');
    return this.head;
  }

  /** Commits a change that is one item's work and nothing else. */
  commitExact(subject: string, ...trailers: string[]): Promise<string> {
    return this.commit(subject, [...trailers, exactTrailer(this.head)]);
  }

  /** Drops whatever is staged, and carries on from another commit. */
  async reset(commit: string): Promise<void> {
    await this.#git(['reset', '-q', '--hard', '--no-recurse-submodules', commit]);
    this.head = commit;
  }

  #git(args: string[], input?: string): Promise<string> {
    return git(this.worktree, args, { config: this.#config, input });
  }

  async #stage(args: string[]): Promise<void> {
    const { ok, stderr } = await tryGit(this.worktree, args, { config: this.#config });
    if (ok) return;
    const files = await diffNames(this.worktree, ['--diff-filter=U']);
    if (files.length > 0) throw new Conflict(files);
    refuse(`git could not ${args[0]}: ${stderr.trim()}`);
  }
}
