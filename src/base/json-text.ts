// Edits to another program's JSON settings that leave the rest of the file as it was typed.

import { isDeepStrictEqual } from 'node:util';
import {
  applyEdits,
  findNodeAtLocation,
  type JSONPath,
  modify,
  type ParseError,
  parse,
  parseTree,
} from 'jsonc-parser';
import { refuse } from './errors.ts';
import { lineNumberAt } from './text.ts';

export function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at a path. Refuses text that an edit could damage. */
export function getIn(text: string, path: string[]): unknown {
  const errors: ParseError[] = [];
  let value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors[0]) refuse(`line ${lineNumberAt(text, errors[0].offset)} is not JSON`);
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

/** Cuts out a property or a list's entry, and one comma. The library's way takes comments too. */
function remove(text: string, path: JSONPath): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  const value = root && findNodeAtLocation(root, path);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  if (!node) return text;
  const end = node.offset + node.length;
  const bare = withCommentsBlanked(text);
  const after = end + bare.slice(end).search(/\S/);
  const before = bare.slice(0, node.offset).trimEnd().length - 1;
  const commas = [after, before].filter((offset) => bare[offset] === ',').slice(0, 1);
  const endsLine = /^,?[ \t]*\r?\n/.test(text.slice(end));
  const start = endsLine
    ? text.slice(0, node.offset).replace(/\r?\n[ \t]*$/, '').length
    : node.offset;
  return applyEdits(text, [
    { offset: start, length: end - start, content: '' },
    ...commas.map((offset) => ({ offset, length: 1, content: '' })),
  ]);
}

/** Every offset stays as it was, which the library's `stripComments` does not manage. */
function withCommentsBlanked(text: string): string {
  return text.replace(/"(?:\\.|[^"\\])*"|\/\/[^\r\n]*|\/\*.*?\*\//gs, (found) =>
    found.startsWith('"') ? found : ' '.repeat(found.length),
  );
}

export function setIn(text: string, path: string[], value: unknown): string {
  if (isDeepStrictEqual(getIn(text, path), value)) return text;
  return value === undefined ? remove(text, path) : edit(text, path, value);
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
  if (list.length === 1) return remove(text, path);
  return setEntry(remove(text, [...path, index]), path, isOurs, undefined);
}
