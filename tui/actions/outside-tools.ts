// The owner's own editor and diff tool.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../../src/base/errors.ts';
import { shownName } from '../../src/base/text.ts';
import type { Range } from '../../src/workspace/diff.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Place } from '../review/review.ts';
import { handOver } from './hand-over.ts';

const TAKES_GOTO = /\b(?:code|code-insiders|codium|cursor|windsurf)\b/;
const TAKES_COLON = /\b(?:subl|zed|hx|helix)\b/;
const TAKES_LINE = /\b(?:idea|webstorm|pycharm|goland|mate|kate)\b/;

/** As with git, the setting is a shell command. The file's name is an argument, and stays text. */
export function editorAt(env: NodeJS.ProcessEnv, file: string, line: number): string[] {
  const editor = env.VISUAL || env.EDITOR || 'vi';
  const words =
    (TAKES_GOTO.test(editor) && ['--goto', `${file}:${line}`]) ||
    (TAKES_COLON.test(editor) && [`${file}:${line}`]) ||
    (TAKES_LINE.test(editor) ? ['--line', `${line}`, file] : [`+${line}`, file]);
  return ['sh', '-c', `${editor} "$@"`, 'sh', ...words];
}

export function openEditor(app: Dashboard, checkout: string, { path, line }: Place): Promise<void> {
  const { env } = app.context.home;
  const file = join(checkout, path);
  if (!existsSync(file)) refuse(`${shownName(path)} is not in ${checkout}. Choose another file.`);
  return handOver(app, { argv: editorAt(env, file, line), env, cwd: checkout });
}

/** `git difftool` if the owner has set one up, or else `git diff`, with their pager. */
export async function openDiffTool(app: Dashboard, repo: string, range: Range): Promise<void> {
  const { tryGit } = await import('../../src/base/git.ts');
  const { env } = app.context.home;
  const { ok } = await tryGit(repo, ['config', 'diff.tool'], { env });
  const command = ok ? ['difftool'] : ['--paginate', 'diff'];
  // With git's own flags, `less` would close a short diff at once.
  await handOver(app, {
    argv: ['git', ...command, ...range],
    env: { LESS: 'R', ...env },
    cwd: repo,
  });
}
