import { distance } from 'fastest-levenshtein';

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these are what gets removed
const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|[\]PX^_][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -~])/g;
const CONTROL_OR_BIDI = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

/** Text that cannot move the cursor, set a title or reorder a line. Keeps newlines and tabs. */
export function printable(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, '').replace(CONTROL_OR_BIDI, '');
}

/**
 * For code that is being judged, where dropping a control or bidi mark would hide something: each
 * becomes a name such as `‹U+202E›`. Tabs and line ends, CRLF included, stay.
 */
export function withControlsSpelled(text: string): string {
  return text.replace(/\r(?!\n|$)|[^\P{Cc}\r\n\t]|[\p{Bidi_Control}\u2028\u2029]/gu, spelled);
}

/** The same for a file's name, in which a tab or a line end is no more ordinary than the rest. */
export function shownName(path: string): string {
  return withControlsSpelled(path.replace(/[\t\r\n]/g, spelled));
}

export function spelled(mark: string): string {
  return `‹U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}›`;
}

export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}

export function shorten(text: string, length: number): string {
  const line = oneLine(text.slice(0, length * 8));
  const characters = line.length > length ? [...line] : [];
  if (characters.length <= length) return line;
  return `${characters.slice(0, length - 1).join('')}…`;
}

/** `plural(2, 'item')` is `2 items`. */
export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b and c`, with the tail counted once the list is too long to read. */
export function listed(words: readonly string[], conjunction = 'and', most = 6): string {
  const shown =
    words.length > most ? [...words.slice(0, most - 1), `${words.length - most + 1} more`] : words;
  if (shown.length < 2) return shown.join('');
  return `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1)}`;
}

/** ` Did you mean "x"?` for a near miss, to append to an error; otherwise nothing. */
export function didYouMean(typed: string, candidates: Iterable<string>): string {
  const wanted = typed.toLowerCase().slice(0, 100);
  const tolerance = wanted.length < 4 ? 1 : 2;
  const [best] = [...candidates]
    .map((candidate) => {
      const known = candidate.toLowerCase();
      const isStart = wanted.length > 2 && known.startsWith(wanted);
      return { candidate, gap: isStart ? 1 : distance(wanted, known) };
    })
    .filter(({ gap }) => gap <= tolerance)
    .sort((a, b) => a.gap - b.gap);
  return best ? ` Did you mean "${best.candidate}"?` : '';
}

/** The line that holds an offset, counting from 1. */
export function lineNumberAt(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}
