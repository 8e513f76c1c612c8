// Code names a key by its default. This gives the key that the owner presses in its place.
import { isCommandName, type Keymap } from '../../src/base/keys.ts';
import { ownValue } from '../../src/base/own-value.ts';
import { isCharacter } from './input.ts';

/** Set once as the dashboard opens, so that any text can name a key. */
let inUse: Keymap = {};

export function setKeymap(keymap: Keymap): void {
  inUse = keymap;
}

/** @param isTyping In a text field a character must type itself, so there the default stays. */
export function keysFor(key: string, isTyping = false, keymap: Keymap = inUse): string[] {
  const own = ownValue(keymap, key)?.filter((each) => !(isTyping && isCharacter(each)));
  if (own?.length) return own;
  return isCommandName(key) ? [] : [key];
}

/** The key to name in a hint or a sentence. Empty for a command that has none. */
export function keyFor(key: string, isTyping = false): string {
  return nameOf(keysFor(key, isTyping)[0] ?? '');
}

export function nameOf(key: string): string {
  return key === ' ' ? 'Space' : key;
}

/** The same for a list such as `j k`, `↓↑` or `a-e`, which stays as it is unless one was rebound. */
export function keyListFor(list: string, isTyping = false): string {
  const keys = list.split(' ').flatMap(spelledOut);
  const own = keys.map((key) => keyFor(key, isTyping));
  return own.every((key, index) => key === nameOf(keys[index] ?? '')) ? list : own.join(' ');
}

function spelledOut(word: string): string[] {
  if (word === nameOf(' ')) return [' '];
  if (/^[←→↑↓]+$/.test(word)) return [...word];
  if (!/^\w-\w$/.test(word)) return [word];
  const [first, last] = [word.charCodeAt(0), word.charCodeAt(2)];
  return Array.from({ length: last - first + 1 }, (_, step) => String.fromCharCode(first + step));
}
