// How a one-line value is written and read. This is not YAML: it is the rest of its line, as text.
import { legible } from '../base/encoding.ts';

const COMMENT = /[ \t]#(?=[ \t]|$)/;
const LEADING_QUOTED = /^(?:"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*(?:''[^']*)*')/s;
/** A quoted string, closed or not, so that scanning never starts over inside one. */
const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"?/.source;
const LIST_ENTRY = new RegExp(`(?:${STRING}|'[^']*'(?=\\s*(?:,|$))|[^,\\s])[^,]*`, 'gs');
const NEEDS_QUOTES = /^["'\s]|\s$|(?:^|\s)#(?:\s|$)|[\p{Cc}\p{Cs}\u2028\u2029]/u;

/** Where the comment starts in what follows a key's colon, or its length when there is none. */
export function commentStart(rest: string): number {
  if (!rest.includes('#')) return rest.length;
  const index = withQuotesMasked(rest).search(COMMENT);
  return index < 0 ? rest.length : index;
}

function withQuotesMasked(rest: string): string {
  const mask = (quoted: string) => '_'.repeat(quoted.length);
  const value = rest.trimStart();
  const masked = value.startsWith('[')
    ? value.replace(new RegExp(STRING, 'gs'), mask)
    : value.replace(LEADING_QUOTED, mask);
  return masked.padStart(rest.length);
}

export function readValue(spelled: string): string {
  const value = legible(spelled);
  const quote = value.charAt(0);
  if (quote !== '"' && quote !== "'") return value;
  if (LEADING_QUOTED.exec(value)?.[0] !== value) return value;
  if (quote === "'") return value.slice(1, -1).replaceAll("''", "'");
  try {
    return JSON.parse(value);
  } catch {
    return value.slice(1, -1);
  }
}

export function readList(spelled: string): string[] {
  if (spelled === '' || spelled === '[]') return [];
  const value = spelled.startsWith('[') ? spelled : unquotedIfList(spelled);
  const inner = value.startsWith('[') && value.endsWith(']') ? value.slice(1, -1) : value;
  return (inner.match(LIST_ENTRY) ?? []).map((entry) => readValue(entry.trim())).filter(Boolean);
}

/** `"[a, b]"` is a quoted list, while `"a, b"` is one entry that holds a comma. */
function unquotedIfList(spelled: string): string {
  const value = readValue(spelled);
  return value.startsWith('[') ? value : spelled;
}

export function spellValue(value: string): string {
  return NEEDS_QUOTES.test(value) ? quoted(value) : value;
}

export function spellList(entries: readonly string[]): string {
  const spelled = entries.map((entry) =>
    /[,[\]"]/.test(entry) ? quoted(entry) : spellValue(entry),
  );
  return `[${spelled.join(', ')}]`;
}

/** A JSON string that is one line in every editor. */
export function quoted(text: string): string {
  return JSON.stringify(text).replace(
    /[\x7f-\x9f\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
