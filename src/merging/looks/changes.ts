// A range of commits as the detectors beside this file read it.
import { tryGit, withGit } from '../../base/git.ts';
import { shownName } from '../../base/text.ts';
import type { Diff, Range } from '../../workspace/diff.ts';

export type FileChange = {
  /** Its path before and after. A new file has no `from`, and a deleted one no `to`. */
  from?: string;
  to?: string;
  /** The later of the two. */
  path: string;
  addedLines: string[];
  removedLines: string[];
};

export type RangeChanges = {
  files: FileChange[];
  /** A file's text, or an empty string when that side has no such file. */
  read(side: 'before' | 'after', path: string | undefined): Promise<string>;
};

type Lines = Pick<FileChange, 'addedLines' | 'removedLines'>;

/** `diff` is the diff of the same range, with its patch. */
export async function changesIn(repo: string, range: Range, diff: Diff): Promise<RangeChanges> {
  const flags = ['--name-status', '--find-renames', '-z'];
  const output = await withGit(repo, (git) => git.diff([...flags, ...range, '--']));
  const entries = output.split('\0').filter(Boolean);
  const lines = linesByFile(diff.patch);
  const files: FileChange[] = [];
  for (let index = 0; index < entries.length; ) {
    const status = entries[index++] ?? '';
    const first = entries[index++] ?? '';
    const path = /^[RC]/.test(status) ? (entries[index++] ?? '') : first;
    files.push({
      from: status === 'A' ? undefined : first,
      to: status === 'D' ? undefined : path,
      path,
      ...(lines.get(shownName(path)) ?? { addedLines: [], removedLines: [] }),
    });
  }
  return {
    files,
    async read(side, path) {
      if (!path) return '';
      const commit = range[side === 'before' ? 0 : 1];
      const { ok, stdout } = await tryGit(repo, ['cat-file', 'blob', `${commit}:${path}`]);
      return ok ? stdout : '';
    },
  };
}

function linesByFile(patch: string): Map<string, Lines> {
  const found = new Map<string, Lines>();
  for (const part of `\n${patch}`.split('\ndiff --git ').slice(1)) {
    const lines = part.split('\n');
    const start = lines.findIndex((line) => line.startsWith('@@'));
    const path = lines
      .slice(0, Math.max(start, 0))
      .flatMap((line) => /^(?:--- "?a|\+\+\+ "?b)\/(.*?)"?\t?$/.exec(line)?.[1] ?? [])
      .at(-1);
    // A test's first line is short, and a minified file's is not worth searching.
    const marked = (mark: string) =>
      lines
        .slice(start)
        .flatMap((line) => (line.startsWith(mark) ? line.slice(1, 300).trim() : []));
    if (path) {
      found.set(path.replace(/\\(["\\])/g, '$1'), {
        addedLines: marked('+'),
        removedLines: marked('-'),
      });
    }
  }
  return found;
}
