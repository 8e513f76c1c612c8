import type { Changes } from '../../src/actions/merging/diff.ts';
import { listed } from '../../src/base/text.ts';
import type { ChangedFile } from '../../src/workspace/diff.ts';
import { bold, faint, fitted, type Line, type Lines, line, span, toned } from '../text/line.ts';
import { wrapped } from '../text/wrap.ts';

/** A diff ready to page through, and the row on which each file starts. */
export type DiffPages = { lines: Lines; stops: number[] };

type Row = { kind: 'file' | 'hunk' | 'gap' | 'note' | 'code'; text: string; number?: number };

const HUNK = /^@@ -\d+(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?(.*)/;
const NOISE = /^(?:index |--- |\+\+\+ |similarity |rename to )/;

/** Rows are styled only when they are scrolled to, since a diff may have very many. */
export function diffPages(diff: Changes, width: number): DiffPages {
  const head = summaryOf(diff, width);
  const rows = rowsOf(diff.patch);
  const slice = (start: number, end: number) => [
    ...head.slice(start, end),
    ...rows
      .slice(Math.max(0, start - head.length), Math.max(0, end - head.length))
      .map((row) => lineOf(row, width)),
  ];
  const stops = rows.flatMap(({ kind }, index) => (kind === 'file' ? head.length + index : []));
  return { lines: { length: head.length + rows.length, slice }, stops };
}

function summaryOf(changes: Changes, width: number): Line[] {
  const { files, summary, truncated, uncommitted, unverified, gate } = changes;
  const cautions = [
    truncated && 'It is too large to show whole. Use git for the rest.',
    uncommitted.length > 0 && `Not committed, so not shown: ${listed(uncommitted)}.`,
    ...unverified.map(({ id, text }) => `${id} left unverified: ${text}`),
  ];
  const counts = ({ added, removed, binary }: ChangedFile) =>
    binary
      ? fitted(faint('binary'), 12, 'right')
      : line(
          fitted(toned('good', `+${added}`), 6, 'right'),
          fitted(toned('bad', `−${removed}`), 6, 'right'),
        );
  return [
    line(
      bold(files.length > 0 ? summary : 'Nothing has changed.'),
      gate === 'passed' && toned('good', '  ✓ gate passed'),
    ),
    ...cautions.flatMap((text) => (text ? wrapped(text, width, toned('warn', '! ')) : [])),
    ...files.map((file) => line(counts(file), '  ', file.path)),
  ];
}

function rowsOf(patch: string): Row[] {
  const rows: Row[] = [];
  let number: number | undefined;
  for (const text of patch.trimEnd().split('\n').filter(Boolean)) {
    const hunk = HUNK.exec(text);
    if (text.startsWith('diff --git ')) {
      const name = text.slice(text.search(/ "?b\//)).replace(/^ "?b\/|"$/g, '');
      rows.push({ kind: 'gap', text: '' }, { kind: 'file', text: name });
      number = undefined;
    } else if (hunk) {
      if (number !== undefined || Number(hunk[1]) > 1)
        rows.push({ kind: 'hunk', text: hunk[2] ?? '' });
      number = Number(hunk[1]);
    } else if (number !== undefined) {
      rows.push({ kind: 'code', text, number: /^[ +]/.test(text) ? number++ : undefined });
    } else if (!NOISE.test(text)) rows.push({ kind: 'note', text });
  }
  return rows;
}

function lineOf({ kind, text, number }: Row, width: number): Line {
  if (kind === 'gap') return [];
  if (kind === 'note') return line(faint(text.replace(/ mode 100644$/, '')));
  if (kind === 'hunk') return line(faint(`    ⋯ ${text}`));
  if (kind === 'file') {
    const name = span(`${text} `, { bold: true, tone: 'accent' });
    return line(name, faint('─'.repeat(Math.max(0, width - name.width))));
  }
  const tone = ({ '+': 'good', '-': 'bad', '\\': 'faint' } as const)[text.charAt(0)];
  const code = `${text.charAt(0)} ${text.slice(1, 5000).replaceAll('\t', '    ')}`;
  return line(faint(`${String(number ?? '').padStart(5)} `), toned(tone, code));
}
