// Writes users' text into a section so that it reads back as that text and never as structure.
// A line that would be structure gets a backslash in front, as in any markdown.
import { legible } from '../base/encoding.ts';
import { isBlank, type Line, splitLines } from './lines.ts';

/** A marked line, such as a bullet or a `Done:` label, and the lines that continue it. */
export type Entry = { marker: RegExpExecArray; text: string; lines: Line[] };

const STRUCTURE = /^(?:##\s|```|~~~|<{7}|>{7})/;
const INDENT = '  ';

export function spellBlock(text: string): string[] {
  return splitLines(tidy(text)).map((line) =>
    !line.fenced && isStructure(line.text) ? `\\${line.text}` : line.text,
  );
}

export function readBlock(lines: Line[]): string {
  const read = lines.map(({ text, fenced }) =>
    !fenced && text.startsWith('\\') && isStructure(text) ? text.slice(1) : text,
  );
  return tidy(legible(read.join('\n')));
}

/** The lines of one entry. `marker` is what starts an entry in that section. */
export function spellEntry(prefix: string, text: string, marker: RegExp): string[] {
  const [first = '', ...rest] = tidy(text).trimStart().split('\n');
  const continued = rest.map((line) => INDENT + (startsEntry(line, marker) ? `\\${line}` : line));
  return [prefix + first, ...continued].map((line) => line.trimEnd());
}

export function readEntries(lines: Line[], marker: RegExp): Entry[] {
  const groups: { marker: RegExpExecArray; lines: Line[] }[] = [];
  for (const line of lines) {
    const match = line.fenced ? null : marker.exec(legible(line.text));
    if (match) groups.push({ marker: match, lines: [line] });
    else groups.at(-1)?.lines.push(line);
  }
  return groups.map((group) => {
    const own = group.lines.slice(0, group.lines.findLastIndex((line) => !isBlank(line)) + 1);
    const first = group.marker.input.slice(group.marker[0].length);
    const rest = own.slice(1).map((line) => readContinuation(line.text, marker));
    return { ...group, lines: own, text: tidy(legible([first, ...rest].join('\n'))).trimStart() };
  });
}

/** Text as a record keeps it: Unix line ends, and no trailing spaces or outer blank lines. */
export function tidy(text: string): string {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trimEnd());
  const first = lines.findIndex(Boolean);
  return first < 0 ? '' : lines.slice(first, lines.findLastIndex(Boolean) + 1).join('\n');
}

function readContinuation(text: string, marker: RegExp): string {
  const line = text.startsWith(INDENT) ? text.slice(INDENT.length) : text;
  return line.startsWith('\\') && startsEntry(line, marker) ? line.slice(1) : line;
}

// Both look past backslashes, so that text which is already escaped gets one more.
function isStructure(line: string): boolean {
  return STRUCTURE.test(line.replace(/^\\+/, ''));
}

function startsEntry(line: string, marker: RegExp): boolean {
  return marker.test(INDENT + line.replace(/^\\+/, ''));
}
