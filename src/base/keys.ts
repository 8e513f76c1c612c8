// The names of keys, and the config's `keys`, which puts the owner's own in place of the defaults.

/** Each default key that was rebound, with the keys that now do its job. */
export type Keymap = Readonly<Record<string, string[]>>;

/** Leaves an agent's session. */
export const RETURN_KEY = 'Ctrl+Q';

const NAMES = [
  ...'Enter Esc Tab Shift+Tab Backspace Delete Home End PgUp PgDn Alt+Enter Alt+← Alt+→'.split(' '),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
  // A terminal sends Ctrl with H, I, M and [ as Backspace, Tab, Enter and Esc.
  ...[...'ABCDEFGJKLNOPQRSTUVWXYZ\\]^_'].map((letter) => `Ctrl+${letter}`),
];
const SPELLED: Record<string, string> = { up: '↑', down: '↓', left: '←', right: '→', space: ' ' };

/** Whether this stands for a command of the palette that has no default key, as `:sync` does. */
export function isCommandName(name: string): boolean {
  return name.length > 1 && name.startsWith(':');
}

/** The usual name of a key that the owner wrote, such as `Ctrl+G` for `ctrl-g`. */
export function keyNamed(written: string): string | undefined {
  if (/^[\p{L}\p{N}\p{P}\p{S} ]$/u.test(written)) return written;
  const name = written
    .toLowerCase()
    .replace(/^(ctrl|alt|shift)-/, '$1+')
    .replace(/(?<=^|\+)(up|down|left|right|space)$/, (word) => SPELLED[word] ?? word);
  return Object.values(SPELLED).includes(name)
    ? name
    : NAMES.find((known) => known.toLowerCase() === name);
}

/** Leaves out each entry that cannot work, and gives the reasons. */
export function parseKeymap(written: Record<string, string | string[]> = {}): {
  keymap: Keymap;
  faults: string[];
} {
  const keymap: Record<string, string[]> = {};
  const faults: string[] = [];
  for (const [name, value] of Object.entries(written)) {
    const key = isCommandName(name) ? name : keyNamed(name);
    const names = [value].flat();
    const own = names.flatMap((each) => keyNamed(each) ?? []);
    const unknown = key ? names.find((each) => !keyNamed(each)) : name;
    if (!key || unknown !== undefined) {
      faults.push(
        `keys.${name} is ignored: "${unknown}" is not a key that rooms can read. Use one such as x, Ctrl+G or F2.`,
      );
    } else if (key === RETURN_KEY && !isFreeInAgent(own)) {
      faults.push(
        `keys.${name} is ignored: it must be one key that an agent can spare, such as Ctrl+] or F12.`,
      );
    } else keymap[key] = own;
  }
  return { keymap, faults };
}

function isFreeInAgent([key = '', ...more]: string[]): boolean {
  return more.length === 0 && /^(Ctrl\+[^CJ]|F\d+)$/.test(key);
}

export function returnKeyIn(keymap: Keymap): string {
  return keymap[RETURN_KEY]?.[0] ?? RETURN_KEY;
}
