// A patch as files and numbered lines.
import type { VersionedDiff } from '../../src/actions/merging/read-review.ts';
import { spelled } from '../../src/base/text.ts';
import type { ChangedFile, FileVersion } from '../../src/workspace/diff.ts';
import { displayable } from '../text/width.ts';

export type CodeLine = {
  sign: '+' | '-' | ' ';
  /** As in the file, without its line end. */
  code: string;
  /** As on the screen: tabs are spaces, and what cannot be seen is spelled out. */
  shown: string;
  /** In the new file, or in the old one for a removed line. */
  number: number;
  /** Where it is in the new file, or where it would be. */
  newNumber: number;
  hasCr: boolean;
  lacksNewline?: boolean;
};

export type Hunk = { heading: string; lines: CodeLine[] };

export type DiffFile = Omit<ChangedFile, 'path'> &
  FileVersion & {
    /** Its path, safe to show. */
    name: string;
    status: 'added' | 'deleted' | 'renamed' | 'changed';
    /** What happened to it that its lines do not show. */
    notes: string[];
    hunks: Hunk[];
  };

const HUNK = /^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@ ?(.*)/;
const INVISIBLE = /[\u00ad\u200b\u2060\ufeff]/g;
const MODES: Record<string, string> = {
  '100755': 'executable',
  '120000': 'symbolic link',
  '160000': 'submodule',
};

export function filesOf({ files, versions, patch }: VersionedDiff): DiffFile[] {
  const sections = sectionsOf(patch);
  return files.map((changed, index) => {
    const file: DiffFile = {
      ...changed,
      ...(versions[index] as FileVersion),
      name: changed.path,
      status: changed.from ? 'renamed' : 'changed',
      notes: changed.from ? [`renamed from ${changed.from}`] : [],
      hunks: [],
    };
    for (const section of sections[index] ?? []) read(file, section);
    if (!sections[index]) file.notes.push('not shown, since the diff is too large');
    if (file.binary) file.notes.push('binary');
    showLineEnds(file);
    return file;
  });
}

/** One that changes type, such as from a file to a link, has two sections under the same header. */
function sectionsOf(patch: string): string[][][] {
  const files: string[][][] = [];
  for (const row of patch.split('\n')) {
    const file = files.at(-1);
    if (!row.startsWith('diff --git ')) file?.at(-1)?.push(row);
    else if (file?.[0]?.[0] === row) file.push([row]);
    else files.push([[row]]);
  }
  return files;
}

function read(file: DiffFile, section: string[]): void {
  const starts = section.flatMap((row, index) => (HUNK.test(row) ? index : []));
  for (const row of section.slice(0, starts[0])) readHeader(file, row);
  for (const [index, start] of starts.entries()) {
    file.hunks.push(hunkOf(section.slice(start, starts[index + 1])));
  }
}

function hunkOf([header = '', ...rows]: string[]): Hunk {
  const [, oldStart, newStart, heading = ''] = HUNK.exec(header) ?? [];
  const lines: CodeLine[] = [];
  let [before, after] = [Number(oldStart), Number(newStart)];
  for (const row of rows) {
    const sign = row.charAt(0);
    if (sign === '\\') Object.assign(lines.at(-1) ?? {}, { lacksNewline: true });
    if (sign !== '+' && sign !== '-' && sign !== ' ') continue;
    const code = row.slice(1).replace(/\r$/, '');
    lines.push({
      sign,
      code,
      shown: displayable(code.replaceAll('\t', '    ').replace(INVISIBLE, spelled)),
      number: sign === '-' ? before : after,
      newNumber: Math.max(1, after),
      hasCr: row.endsWith('\r'),
    });
    if (sign !== '+') before++;
    if (sign !== '-') after++;
  }
  return { heading, lines };
}

function readHeader(file: DiffFile, row: string): void {
  const [, what, mode = ''] = /^(new file|deleted file|new) mode (\d+)/.exec(row) ?? [];
  if (what === 'new') file.notes.push(`now ${MODES[mode] ?? 'not executable'}`);
  else if (what) {
    const status = what === 'new file' ? 'added' : 'deleted';
    file.status = file.status === 'deleted' ? 'changed' : status;
    file.notes.push(status === 'added' ? `new ${MODES[mode] ?? 'file'}` : 'deleted');
  }
}

/** Line ends show only where they differ, since then they may be all that changed. */
function showLineEnds({ hunks }: DiffFile): void {
  const ended = hunks.flatMap(({ lines }) => lines).filter(({ lacksNewline }) => !lacksNewline);
  if (ended.every(({ hasCr }) => hasCr)) return;
  for (const line of ended) if (line.hasCr) line.shown += '‹CR›';
}
