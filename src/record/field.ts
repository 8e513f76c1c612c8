// Reads one field's value, which is on its key's line unless a formatter has spread it out.
// Throughout, `at` is where the text after the key's colon starts.
import { isDeepStrictEqual } from 'node:util';
import { legible } from '../base/encoding.ts';
import { splitFrontMatter } from '../base/front-matter.ts';
import { isBlank, type Line, lineAt, lineEnd, startsAt } from './lines.ts';
import { commentStart, readList, readValue, spellList } from './values.ts';

/** A line that may belong to the field above it: indented, blank, a comment, a `]` or an entry. */
const MAY_CONTINUE = /[\s#\]]|-\s/y;
const COMMENT_LINE = /^\s*#/;
const LIST_ENTRY = /^\s*-\s/;
const INDENTED_KEY = /^\s+[A-Za-z_][\w-]*:(?:\s|$)/;
/** The `|` or `>` that starts a literal or folded text. */
const BLOCK_HEADER = /^[|>][-+\d]{0,2}$/;

/** A longer gap ends a value. gray-matter's time grows with the square of a gap's length. */
const MAX_BLANK_LINES = 100;

/** Hides a `#` from YAML. Unicode reserves this code point for a program's own use. */
const HIDDEN_HASH = '\ufdd0';

export function textAt(text: string, at: number): string {
  const value = spreadValueAt(text, at) ?? readValue(firstLineAt(text, at));
  return typeof value === 'string' ? value : spellList(value);
}

export function listAt(text: string, at: number): string[] {
  const value = spreadValueAt(text, at);
  if (Array.isArray(value)) return value;
  const first = firstLineAt(text, at);
  const entries = linesBelow(text, at)
    .filter((line) => LIST_ENTRY.test(line.text))
    .map((line) => readValue(firstLineAt(line.text, line.text.indexOf('-') + 1)));
  if (value !== undefined && entries.length === 0) return readList(value);
  // A list that is not YAML, such as one with `- *.ts`. Each entry is the rest of its line.
  return [...(BLOCK_HEADER.test(first) ? [] : readList(first)), ...entries.filter(Boolean)];
}

/** What follows the colon on the key's own line, as written but without its comment. */
export function firstLineAt(text: string, at: number): string {
  const rest = text.slice(at, lineEnd(text, at)).trimEnd();
  return rest.slice(0, commentStart(rest)).trim();
}

/** The lines below the key's that an edit removes. Comments around the value are kept. */
export function replacedLinesAt(text: string, at: number): Line[] {
  const all = linesBelow(text, at);
  if (all.length === 0) return all;
  const inner = all.slice(all.findIndex(isContent), all.findLastIndex(isContent) + 1);
  const value = parseYaml(text, at, all);
  if (value === undefined) {
    // A field that was indented by mistake is no part of this value.
    const stray = inner.findIndex((line) => INDENTED_KEY.test(line.text));
    return stray < 0 ? inner : inner.slice(0, stray);
  }
  // Inside a quoted or literal text, a line that looks like a comment is text.
  return isDeepStrictEqual(value, parseYaml(text, at, inner)) ? inner : all;
}

/** The lines below the key's, up to the last one that may be part of its value. */
function linesBelow(text: string, at: number): Line[] {
  const lines: Line[] = [];
  let blanks = 0;
  let start = lineEnd(text, at);
  while (blanks <= MAX_BLANK_LINES && startsAt(MAY_CONTINUE, text, start)) {
    const line = lineAt(text, start);
    lines.push(line);
    blanks = isBlank(line) ? blanks + 1 : 0;
    start = line.end;
  }
  const isInside = (line: Line) => !isBlank(line) && !line.text.startsWith('#');
  return lines.slice(0, lines.findLastIndex(isInside) + 1);
}

function isContent(line: Line): boolean {
  return !isBlank(line) && !COMMENT_LINE.test(line.text);
}

/** What YAML makes of a value of several lines, if that is a text or a list of texts. */
function spreadValueAt(text: string, at: number): string | string[] | undefined {
  const lines = linesBelow(text, at);
  if (lines.length === 0) return undefined;
  if (!lines.some(isContent) && !/^["'|>]/.test(firstLineAt(text, at))) return undefined;
  const value = parseYaml(text, at, lines);
  if (typeof value === 'string') return finished(value);
  if (!Array.isArray(value)) return undefined;
  const entries = value.filter((entry) => entry !== null && entry !== '');
  return entries.every((entry) => typeof entry === 'string') ? entries.map(finished) : undefined;
}

/** Parses one field alone, since the fields around it need not be YAML. */
function parseYaml(text: string, at: number, lines: Line[]): unknown {
  const yaml = [lineAt(text, at), ...lines]
    // As in a one-line value, `- see #12` has no comment.
    .map(({ text }) => (LIST_ENTRY.test(text) ? text.replace(/#(?=\S)/g, HIDDEN_HASH) : text))
    .join('\n');
  return splitFrontMatter(`---\nvalue: ${legible(yaml)}\n---\n`).fields?.value;
}

/** Drops the newline that ends a literal or folded text, and puts back each hidden `#`. */
function finished(value: string): string {
  return (value.endsWith('\n') ? value.trimEnd() : value).replaceAll(HIDDEN_HASH, '#');
}
