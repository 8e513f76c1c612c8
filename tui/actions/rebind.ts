// Checks the config's `keys` against the action table, so any binding can be rebound as it is.

import type { Config } from '../../src/base/config.ts';
import { isCommandName, type Keymap } from '../../src/base/keys.ts';
import { didYouMean } from '../../src/base/text.ts';
import type { Home } from '../../src/record/home.ts';
import { EDIT_KEYS } from '../overlays/text-edit.ts';
import { keysFor, nameOf, setKeymap } from '../terminal/keymap.ts';
import { type Binding, type Group, isTyping, type Mode } from './binding.ts';
import { bindOwnCommands, ownCommandKeys } from './own-commands.ts';

/** One default key of one binding, in one mode. */
type Use = { key: string; mode: Mode; label: string };

/** Puts the owner's keys to use, and says what is wrong with those that were left out. */
export function applyOwnKeys(home: Home, table: Group[]): string[] {
  const { warnings } = home.config();
  const { keymap, bindings, faults } = ownKeys(home.config(), table);
  setKeymap(keymap);
  ownCommandKeys.bindings = bindings;
  const start = `${home.configFile}: `;
  const unreadable = warnings.filter((text) =>
    ['keys', 'commands'].some((group) => text.startsWith(start + group)),
  );
  return [...unreadable.map((text) => text.slice(start.length)), ...faults];
}

/** What can be used of the config's `keys` and `commands`, and why the rest cannot. */
export function ownKeys(
  { keys, commands }: Config,
  table: Group[],
): { keymap: Keymap; bindings: Binding[]; faults: string[] } {
  const { keymap, faults } = withoutClashes(keys, table);
  const own = bindOwnCommands(commands, keymap, table);
  return { ...own, faults: [...faults, ...own.faults] };
}

export function withoutClashes(
  wanted: Keymap,
  table: Group[],
): { keymap: Keymap; faults: string[] } {
  const uses = usesIn(table);
  const keymap = { ...wanted };
  const faults: string[] = [];
  // Leaving one out gives its default key back, which may clash in turn.
  for (let fault = firstFault(keymap, uses); fault; fault = firstFault(keymap, uses)) {
    faults.push(`keys.${nameOf(fault.key)} is ignored: ${fault.cause}`);
    delete keymap[fault.key];
  }
  return { keymap, faults };
}

function usesIn(table: Group[]): Use[] {
  const editing = { keys: EDIT_KEYS, modes: ['form', 'picker'] as Mode[], label: 'Edit the text' };
  return [...table.flatMap(({ bindings }) => bindings), editing].flatMap(({ keys, modes, label }) =>
    keys.flatMap((key) => modes.map((mode) => ({ key, mode, label }))),
  );
}

function firstFault(keymap: Keymap, uses: Use[]): { key: string; cause: string } | undefined {
  const pressed = ({ key, mode }: Use) => keysFor(key, isTyping(mode), keymap);
  for (const key of Object.keys(keymap)) {
    const own = uses.filter((use) => use.key === key);
    if (own.length === 0) return { key, cause: whyUnknown(key, uses) };
    for (const use of own) {
      const rivals = uses.filter((other) => other.mode === use.mode && other.key !== key);
      for (const taken of pressed(use).filter((each) => each !== key)) {
        const rival = rivals.find((other) => pressed(other).includes(taken));
        if (!rival) continue;
        const both = `both "${use.label}" and "${rival.label}"`;
        return { key, cause: `${nameOf(taken)} would be ${both}. Rebind one of them.` };
      }
    }
  }
  return undefined;
}

function whyUnknown(key: string, uses: Use[]): string {
  if (!isCommandName(key)) return `${nameOf(key)} does nothing by default.`;
  const names = uses.map((use) => use.key).filter(isCommandName);
  const advice = didYouMean(key, names) || ' Their names are in docs/keys.md.';
  return `no command without a key has that name.${advice}`;
}
