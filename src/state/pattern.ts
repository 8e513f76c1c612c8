// Path patterns such as `rooms/{room}/cursors/{member}.json`. Each `{placeholder}` is one key.

import { join } from 'node:path';
import { refuse } from '../base/errors.ts';
import { listFolder } from '../base/files.ts';
import { shorten } from '../base/text.ts';

/** One string for each placeholder of a pattern. */
export type Keys<Pattern extends string> = Pattern extends `${string}}${infer Rest}`
  ? [string, ...Keys<Rest>]
  : [];

const PLACEHOLDER = /\{\w+\}/;

/** Fills in the first placeholders, one for each key. No key can lead to another folder. */
export function fillPattern(pattern: string, keys: readonly string[]): string {
  const unsafe = keys.find((key) => /[/\0]|^\.\.?$/.test(key));
  if (unsafe)
    refuse(`"${shorten(unsafe, 40)}" cannot name a file. Check that name or id.`, 'usage');
  let index = 0;
  return pattern.replace(/\{\w+\}/g, (placeholder) => keys[index++] ?? placeholder);
}

/** The values that the next placeholder after `keys` has on disk. Hidden files are temporary. */
export function listKeys(root: string, pattern: string, keys: readonly string[]): string[] {
  const steps = pattern.split('/');
  const at = steps.flatMap((step, index) => (PLACEHOLDER.test(step) ? index : []))[keys.length];
  if (at === undefined) return [];
  const [prefix = '', suffix = ''] = steps[at]?.split(PLACEHOLDER) ?? [];
  return listFolder(join(root, fillPattern(steps.slice(0, at).join('/'), keys)))
    .filter((name) => !name.startsWith('.') && name.startsWith(prefix) && name.endsWith(suffix))
    .map((name) => name.slice(prefix.length, name.length - suffix.length));
}
