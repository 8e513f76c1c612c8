// Edits to another program's JSON settings that leave the rest of the file as it was typed.
import { isDeepStrictEqual } from 'node:util';
import { applyEdits, type JSONPath, modify, type ParseError, parse } from 'jsonc-parser';
import { refuse } from '../../../base/errors.ts';

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path. Refuses text that an edit could damage. */
export function getIn(text: string, path: string[]): unknown {
  const errors: ParseError[] = [];
  let value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) refuse(`line ${text.slice(0, errors[0].offset).split('\n').length} is not JSON`);
  for (const [depth, key] of path.entries()) {
    if (value === undefined) break;
    if (!isTable(value)) refuse(`${path.slice(0, depth).join('.') || 'it'} is not an object`);
    value = value[key];
  }
  return value === undefined ? undefined : JSON.parse(JSON.stringify(value));
}

function edit(text: string, path: JSONPath, value: unknown): string {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length };
  const start = text.trim() === '' ? '{}\n' : text;
  return applyEdits(start, modify(start, path, value, { formattingOptions }));
}

export function setIn(text: string, path: string[], value: unknown): string {
  return isDeepStrictEqual(getIn(text, path), value) ? text : edit(text, path, value);
}

/** Leaves a list with `entry` as the only one that is ours, or with none. Others keep their place. */
export function setEntry(
  text: string,
  path: string[],
  isOurs: (entry: unknown) => boolean,
  entry: unknown,
): string {
  const list = getIn(text, path) ?? [];
  if (!Array.isArray(list)) refuse(`${path.join('.')} is not a list`);
  const index = list.findIndex(isOurs);
  if (entry !== undefined) {
    return isDeepStrictEqual(list[index], entry) ? text : edit(text, [...path, index], entry);
  }
  if (index < 0) return text;
  const rest = list.filter((each) => !isOurs(each));
  return edit(text, path, rest.length > 0 ? rest : undefined);
}
