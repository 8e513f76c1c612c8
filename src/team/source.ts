// Reads a team file's YAML, and knows on which line each value is.

import { readFileSync, statSync } from 'node:fs';
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type YAMLError } from 'yaml';
import { keysAt } from '../base/config.ts';
import { decode } from '../base/encoding.ts';
import { explain } from '../base/errors.ts';
import { describeIssue } from '../base/schema.ts';
import { didYouMean, lineNumberAt } from '../base/text.ts';
import { type TeamFile, teamSchema } from './schema.ts';
import type { Problem } from './team.ts';

export type KeyPath = readonly PropertyKey[];

export type Source = {
  file: string;
  text: string;
  /** Everything that was valid, so that later checks can still run on it. */
  data: TeamFile;
  /** The roles' names as the file orders them. */
  roleNames: string[];
  problems: Problem[];
  /** Notes a problem with the value at `path`. */
  complain(path: KeyPath, message: string): void;
  /** Where the value at `path` starts and ends in the text. */
  spanOf(path: KeyPath): [number, number] | undefined;
};

const MAX_BYTES = 256 * 1024;

/** A file's text however it was saved, or nothing after adding to `problems`. */
export function readText(file: string, problems: Problem[]): string | undefined {
  if (statSync(file).size > MAX_BYTES) {
    problems.push({ file, line: 1, message: 'the file is over 256 KiB. Shorten it.' });
    return undefined;
  }
  const text = decode(readFileSync(file)).text.replace(/\r\n?/g, '\n');
  const stray = text.search(/[\0\udc80-\udcff]/u);
  if (stray >= 0) {
    const message = 'this is not valid UTF-8. Save the file as UTF-8.';
    problems.push({ file, line: lineNumberAt(text, stray), message });
  }
  return text;
}

/** Text pasted from a web page has no-break spaces as indentation and after its keys. */
function withPlainSpaces(text: string): string {
  return text.replace(/^[ \u00a0-]*(?:[\w-]+:[ \u00a0]*)?/gm, (start) =>
    start.replaceAll('\u00a0', ' '),
  );
}

export function readSource(file: string): Source {
  const problems: Problem[] = [];
  const text = withPlainSpaces(readText(file, problems) ?? '');
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
    lineCounter,
  });
  const noteAt = (offset: number, message: string) => {
    problems.push({ file, line: lineCounter.linePos(offset).line || 1, message });
  };
  const complain = (path: KeyPath, message: string) =>
    noteAt(offsetOf(document.contents, path), message);

  // One syntax error causes a string of others, and leaves nothing that can be trusted.
  const syntax = document.errors.find(({ code }) => code !== 'DUPLICATE_KEY');
  for (const error of syntax ? [syntax] : [...document.errors, ...document.warnings]) {
    noteAt(error.pos[0], describeYamlError(error, text));
  }
  let data: TeamFile = {};
  try {
    if (!syntax) data = validPart(withoutNulls(document.toJS() ?? {}), complain);
  } catch (error) {
    complain([], `${explain(error)}. Put a value that starts with * in quotes.`);
  }

  const roles = document.get('roles');
  const ordered = isMap(roles) ? roles.items.map(({ key }) => String(key)) : [];
  const names = Object.keys(data.roles ?? {});
  const roleNames = [...new Set([...ordered.filter((name) => names.includes(name)), ...names])];
  const spanOf = (path: KeyPath): [number, number] | undefined => {
    const node = document.getIn(path, true);
    return isScalar(node) && node.range ? [node.range[0], node.range[1]] : undefined;
  };
  return { file, text, data, roleNames, problems, complain, spanOf };
}

function describeYamlError({ code, message, pos }: YAMLError, text: string): string {
  const quote = 'Put the whole value in quotes.';
  switch (code) {
    case 'TAB_AS_INDENT':
      return 'this line is indented with a tab, which YAML does not allow. Use spaces.';
    case 'DUPLICATE_KEY':
      return `"${/^[^:\n]*/.exec(text.slice(pos[0]))?.[0]}" appears twice here. Keep one.`;
    case 'BLOCK_AS_IMPLICIT_KEY':
      return `a value holds ": ", or the next line is indented too far. ${quote}`;
    case 'BAD_SCALAR_START':
    case 'TAG_RESOLVE_FAILED':
      return `a value cannot start with "${text[pos[0]]}" in YAML. ${quote}`;
    default:
      return `not valid YAML (${message}). Fix this line.`;
  }
}

/** Where the deepest key of `path` that the file has is written. */
function offsetOf(node: unknown, [step, ...rest]: KeyPath, here = 0): number {
  const pair = isMap(node) ? node.items.find(({ key }) => String(key) === step) : undefined;
  const entry = isSeq(node) ? node.items[Number(step)] : undefined;
  const marker = pair?.key ?? entry;
  if (!isNode(marker)) return here;
  return offsetOf(pair?.value ?? entry, rest, marker.range?.[0] ?? here);
}

/** A key with no value is as good as absent, but a bare name under `roles` is still a role. */
function withoutNulls(value: unknown, path: string[] = []): unknown {
  if (Array.isArray(value)) return value.filter((entry) => entry !== null);
  if (typeof value !== 'object' || value === null) return value;
  const blank = path.join() === 'roles' ? {} : null;
  return Object.fromEntries(
    Object.entries(value)
      .map(([key, inner]) => [key, withoutNulls(inner ?? blank, [...path, key])])
      .filter(([, inner]) => inner !== null),
  );
}

/** Complains of each wrong value and unknown key, and gives the rest. */
function validPart(data: unknown, complain: Source['complain']): TeamFile {
  for (const issue of teamSchema.safeParse(data).error?.issues ?? []) {
    if (issue.code === 'unrecognized_keys') {
      for (const key of issue.keys) {
        const path = [...issue.path, key];
        const fix = didYouMean(key, keysAt(teamSchema, issue.path)) || ' Remove it.';
        complain(path, `unknown key "${path.join('.')}".${fix}`);
        remove(data, path);
      }
    } else {
      complain(issue.path, `${describeIssue(issue).replace(/^the value/, 'the file')}.`);
      remove(data, issue.path);
    }
  }
  return teamSchema.safeParse(data).data ?? {};
}

/** Removes the value at `path`, or the whole list that it is in. */
function remove(data: unknown, [step, ...rest]: KeyPath): void {
  if (step === undefined || typeof data !== 'object' || data === null) return;
  if (rest.length === 0 || typeof rest[0] === 'number') Reflect.deleteProperty(data, step);
  else remove(Reflect.get(data, step), rest);
}
