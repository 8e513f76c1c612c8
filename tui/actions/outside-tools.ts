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

const editorIn = (env: NodeJS.ProcessEnv) => env.VISUAL || env.EDITOR || 'vi';

/** As with git, the setting is a shell command. The file's name is an argument, and stays text. */
export function editorAt(env: NodeJS.ProcessEnv, file: string, line: number): string[] {
  const editor = editorIn(env);
  const words =
    (TAKES_GOTO.test(editor) && ['--goto', `${file}:${line}`]) ||
    (TAKES_COLON.test(editor) && [`${file}:${line}`]) ||
    (TAKES_LINE.test(editor) ? ['--line', `${line}`, file] : [`+${line}`, file]);
  return ['sh', '-c', `${editor} "$@"`, 'sh', ...words];
}

/** At a line of a file, or else on the whole folder. */
export function openEditor(
  app: Dashboard,
  { cwd, env }: { cwd: string; env: NodeJS.ProcessEnv },
  place?: Place,
): Promise<void> {
  if (!place) return handOver(app, { argv: ['sh', '-c', `${editorIn(env)} .`], env, cwd });
  const file = join(cwd, place.path);
  if (!existsSync(file)) refuse(`${shownName(place.path)} is not in ${cwd}. Choose another file.`);
  return handOver(app, { argv: editorAt(env, file, place.line), env, cwd });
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
