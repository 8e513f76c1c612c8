// Tests that a change removes or switches off.
import { extname } from 'node:path';
import type { FileChange } from './changes.ts';

type Language = { extensions: RegExp; declaration: RegExp; skip: RegExp };

const LANGUAGES: Language[] = [
  {
    extensions: /^\.[cm]?[jt]sx?$/,
    declaration: /^(?:await |Deno\.|t\.)?[xf]?(?:test|it)(?:\.\w+)*\s*[(`]/,
    // `only` skips all the others.
    skip: /\b(?:test|it|describe|suite|context|t|this)(?:\.\w+)*\.(?:skip|skipIf|only|todo|fixme|failing|fails)\b|^[xf](?:it|test|describe)\s*\(|[{,]\s*(?:skip|todo|only)\s*:\s*(?:true|['"`])/,
  },
  {
    extensions: /^\.py$/,
    declaration: /^(?:async )?def test/,
    skip: /\b(?:mark|pytest)\.(?:skip|skipif|xfail|importorskip)\b|^@(?:unittest\.)?(?:skip|expectedFailure)|\bskipTest\(|\bSkipTest\b/,
  },
  {
    extensions: /^\.go$/,
    declaration: /^func (?:\(.*\) )?(?:Test|Fuzz|Example)|^t\.Run\(/,
    skip: /\.Skip(?:f|Now)?\(|^\/\/ ?(?:go:build|\+build) ignore/,
  },
  {
    extensions: /^\.rs$/,
    declaration: /^#\[(?:\w+::)*(?:test|rstest|test_case)\b/,
    skip: /^#\[(?:cfg_attr\(.*)?ignore\b/,
  },
];

/** Named as test runners look for them. */
export const TEST_NAME: RegExp =
  /(?:^|\/)(?:test[_-][^/]*|[^/]*[._-](?:tests?|spec)\.\w+|[^/]*\.bats)$/;
const BY_PLACE = /(?:^|\/)(?:(?:tests?|specs?|__tests__|e2e)\/|tests?\.\w+$)/;
const SUPPORT =
  /(?:^|\/)(?:_*fixtures?_*|_*snapshots_*|testdata|helpers?|support|__init__\.py)(?:\/|$)/;
const CODE = /\.(?:[cm]?[jt]sx?|py|go|rs|sh|bash|bats|c|cc|cpp|rb|java|kt)$/;

function isTestFile(path = ''): boolean {
  return CODE.test(path) && (TEST_NAME.test(path) || (BY_PLACE.test(path) && !SUPPORT.test(path)));
}

/** Rust keeps tests beside the code. */
function matching(file: FileChange, lines: string[], pattern: 'declaration' | 'skip'): string[] {
  const { from, to, path } = file;
  if (!isTestFile(from) && !isTestFile(to) && !path.endsWith('.rs')) return [];
  const language = LANGUAGES.find(({ extensions }) => extensions.test(extname(path)));
  return lines.filter((line) => language?.[pattern].test(line));
}

function declared(file: FileChange, side: 'addedLines' | 'removedLines'): string[] {
  const lines = file[side];
  const declarations = new Set(matching(file, lines, 'declaration'));
  // Rust's attribute is the same for every test, and the name is on the next line.
  return lines.flatMap((line, index) => {
    if (!declarations.has(line)) return [];
    return line.startsWith('#[') ? (lines[index + 1] ?? line) : line;
  });
}

/** A test that was renamed, or moved to another file, is not removed. */
export function testsRemoved(files: FileChange[]): string[] {
  const added = new Set(files.flatMap((file) => declared(file, 'addedLines')));
  const losesTests = (file: FileChange) => {
    const { from = '', to = '' } = file;
    const removed = declared(file, 'removedLines');
    const isUnnamed = TEST_NAME.test(from) && !TEST_NAME.test(to);
    const hasLeft = isTestFile(from) && (isUnnamed || !isTestFile(to));
    if (hasLeft && (to || removed.length === 0)) return true;
    const isShorter = removed.length > declared(file, 'addedLines').length;
    return isShorter && removed.some((line) => !added.has(line));
  };
  return files.filter(losesTests).map(({ from, path }) => from ?? path);
}

export function testsSkipped(files: FileChange[]): string[] {
  const skips = (file: FileChange, lines: string[]) => matching(file, lines, 'skip').length;
  return files
    .filter((file) => skips(file, file.addedLines) > skips(file, file.removedLines))
    .map(({ path }) => path);
}
