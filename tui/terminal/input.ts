// Turns what a terminal sends into keys, pastes, clicks and replies.
import type { Background } from '../text/theme.ts';

export type Input =
  /** `key` is a character, or a name such as `Enter` or `Ctrl+C`. */
  | { kind: 'key'; key: string }
  | { kind: 'paste'; text: string }
  | { kind: 'click'; x: number; y: number }
  | { kind: 'wheel'; x: number; y: number; by: number }
  | { kind: 'background'; background: Background };

const PASTE_START = '\x1b[200~';
const PASTE_END = '\x1b[201~';

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: this is the terminal's own syntax
const TOKEN =
  /\x1b\[200~.*?(?:\x1b\[201~|$)|\x1b\].*?(?:\x07|\x1b\\)|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-Z]|\x1b[\r\x7fbf]|./gsu;
const UNFINISHED = /\x1b(?:\[[0-?]*|O|\]\d[^\x07\x1b]*\x1b?|\])?$/;
const MOUSE = /^\x1b\[<(\d+);(\d+);(\d+)M$/;
const BACKGROUND = /^\x1b\]11;rgba?:(\w\w)\w*\/(\w\w)\w*\/(\w\w)/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: see above

const NAMED: Record<string, string> = {
  '\r': 'Enter',
  '\t': 'Tab',
  '\x7f': 'Backspace',
  '\b': 'Backspace',
  '\x1b': 'Esc',
};

const FUNCTION_KEYS = '[P [Q [R [S [15~ [17~ [18~ [19~ [20~ [21~ [23~ [24~'.split(' ');

const AFTER_ESCAPE: Record<string, string> = {
  ...Object.fromEntries(FUNCTION_KEYS.map((sequence, index) => [sequence, `F${index + 1}`])),
  '[A': '↑',
  '[B': '↓',
  '[C': '→',
  '[D': '←',
  '[H': 'Home',
  '[F': 'End',
  '[Z': 'Shift+Tab',
  '[1~': 'Home',
  '[3~': 'Delete',
  '[4~': 'End',
  '[5~': 'PgUp',
  '[6~': 'PgDn',
  '[1;5C': 'Alt+→',
  '[1;5D': 'Alt+←',
  '[1;3C': 'Alt+→',
  '[1;3D': 'Alt+←',
  f: 'Alt+→',
  b: 'Alt+←',
  '\r': 'Alt+Enter',
  // Shift+Enter, in the two ways that terminals report it.
  '[13;2u': 'Alt+Enter',
  '[27;2;13~': 'Alt+Enter',
  '\x7f': 'Ctrl+W',
};

/** Splits off the end of `text` where it may be the start of a sequence still on its way. */
export function splitUnfinished(text: string): { whole: string; rest: string; isPaste: boolean } {
  const paste = text.lastIndexOf(PASTE_START);
  const isPaste = paste >= 0 && !text.includes(PASTE_END, paste);
  const cut = isPaste ? paste : (UNFINISHED.exec(text)?.index ?? text.length);
  return { whole: text.slice(0, cut), rest: text.slice(cut), isPaste };
}

export function parseInput(text: string): Input[] {
  return (text.match(TOKEN) ?? []).flatMap((token) => inputOf(token) ?? []);
}

export function isCharacter(key: string): boolean {
  return [...key].length === 1 && !'↑↓←→'.includes(key);
}

function inputOf(token: string): Input | undefined {
  if (token.startsWith(PASTE_START)) {
    return { kind: 'paste', text: token.slice(PASTE_START.length).replace(PASTE_END, '') };
  }
  const key = keyOf(token);
  return key ? { kind: 'key', key } : (mouseOf(token) ?? backgroundOf(token));
}

function keyOf(token: string): string | undefined {
  if (NAMED[token]) return NAMED[token];
  if (token.startsWith('\x1b')) return AFTER_ESCAPE[token.slice(1).replace(/^O/, '[')];
  const code = token.charCodeAt(0);
  return code < 32 ? `Ctrl+${String.fromCharCode(code + 64)}` : token;
}

function mouseOf(token: string): Input | undefined {
  const [, button, column, row] = MOUSE.exec(token) ?? [];
  const at = { x: Number(column) - 1, y: Number(row) - 1 };
  if (button === '0') return { kind: 'click', ...at };
  if (button === '64' || button === '65')
    return { kind: 'wheel', ...at, by: button === '64' ? -1 : 1 };
  return undefined;
}

function backgroundOf(token: string): Input | undefined {
  const channels = BACKGROUND.exec(token)?.slice(1);
  if (!channels) return undefined;
  const sum = channels.reduce((total, hex) => total + Number.parseInt(hex, 16), 0);
  return { kind: 'background', background: sum / 3 > 127 ? 'light' : 'dark' };
}
