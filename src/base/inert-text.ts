// Users' text for a commit message or a pull request, where a code host would act on parts of it.
import { printable } from './text.ts';

/** Each match ends where a zero-width space stops the host from recognising what follows. */
const LIVE = [
  /#(?=\d)|\bGH-(?=\d)/, // an issue, as in "Fixes #12"
  /(?<![a-z\d])@(?=\S)/, // a mention
  /\/(?:issues|pull|discussions|merge_requests)\/(?=\d)/, // an issue's address
  /\[(?=skip[ -]|no ci\]|(?:ci|actions) skip\])/, // an order to skip the checks
];
const ANY_LIVE = new RegExp(LIVE.map(({ source }) => source).join('|'), 'gi');
const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };

/**
 * Reads the same, but closes no issue and notifies nobody. `plain` is for a commit message or a
 * title. `markdown` is for a pull request's body: it keeps lists, and shows other markup as typed.
 */
export function inertText(text: string, format: 'plain' | 'markdown' = 'plain'): string {
  const inert = printable(text).replace(ANY_LIVE, '$&\u200b');
  if (format === 'plain') return inert;
  return inert
    .replace(/[\\`*_~[\]|$]|^#/gm, '\\$&')
    .replace(/[&<>]/g, (mark) => ENTITIES[mark] ?? mark);
}
