import { oneLine } from '../base/text.ts';
import type { Item } from './item.ts';
import { resultOf } from './item-sections.ts';

export type Unverified = { id: string; text: string };

const NOTHING = /^(?:none|nothing|n\/a|-)?\.?$/i;

/** What these items' workers say that they did not check. */
export function unverifiedIn(items: Item[]): Unverified[] {
  return items
    .map(({ id, doc }) => ({ id, text: oneLine(resultOf(doc).unverified) }))
    .filter(({ text }) => !NOTHING.test(text));
}
