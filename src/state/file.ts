// How a kind of state file is declared, read and written. The kinds themselves are in files/.
import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod/mini';
import { errorCode } from '../base/errors.ts';
import { ifExists, type WriteOptions, writeAtomically } from '../base/files.ts';
import type { Paths } from '../base/paths.ts';
import { describeIssue } from '../base/schema.ts';
import { fillPattern, type Keys, listKeys } from './pattern.ts';

type Options = WriteOptions & {
  /** The folder that the pattern starts from, when that is not the state folder. */
  root?: (paths: Paths) => string;
  /** What the last key looks like, for a kind that shares its folder with another. */
  names?: RegExp;
  /** The fields that must repeat the file's keys, so that a copy of one file cannot pass for another. */
  keyFields?: string[];
  /** What `rooms doctor` advises for a damaged file, when deleting it is not enough. */
  fix?: string;
};

type Format<Value> = {
  parse(text: string): Parsed<Value>;
  stringify(value: Value): string;
};

type Parsed<Value> = { value?: Value; damage?: string };

/** Errors that say something about the file itself, and so will not pass. */
const UNREADABLE: Record<string, string> = {
  EISDIR: 'it is a folder',
  EACCES: 'it may not be read',
};

/** One file, which may not exist. */
export class StateFile<Value> {
  readonly path: string;
  readonly #format: Format<Value>;
  readonly #options: WriteOptions;

  constructor(path: string, format: Format<Value>, options: WriteOptions) {
    this.path = path;
    this.#format = format;
    this.#options = options;
  }

  /** A damaged file reads as absent. */
  read(): Value | undefined {
    return this.#load().value;
  }

  /** What is wrong with the file, if it is there and cannot be used. */
  damage(): string | undefined {
    return this.#load().damage;
  }

  /** True of a damaged file too. */
  exists(): boolean {
    return existsSync(this.path);
  }

  /** In epoch milliseconds, and 0 for a missing file. */
  modifiedAt(): number {
    return ifExists(() => statSync(this.path).mtimeMs) ?? 0;
  }

  write(value: Value, options?: WriteOptions): void {
    writeAtomically(this.path, this.#format.stringify(value), { ...this.#options, ...options });
  }

  remove(): void {
    rmSync(this.path, { force: true, recursive: true });
  }

  #load(): Parsed<Value> {
    // Often missing, and asking first is much cheaper than an exception.
    if (!this.exists()) return {};
    try {
      const text = ifExists(() => readFileSync(this.path, 'utf8'));
      return text === undefined ? {} : this.#format.parse(text);
    } catch (error) {
      const damage = UNREADABLE[errorCode(error) ?? ''];
      if (damage) return { damage };
      throw error;
    }
  }
}

/** Call it with one key for each placeholder of its pattern to get a file. */
export type FileKind<Pattern extends string, Value> = {
  (paths: Paths, ...keys: Keys<Pattern>): StateFile<Value>;
  pattern: Pattern;
  fix: string;
  /** The values on disk of the key that follows the given ones. */
  list(paths: Paths, ...keys: string[]): string[];
  /** Every file of this kind whose keys start with the given ones. */
  all(paths: Paths, ...keys: string[]): StateFile<Value>[];
};

/** The type of what a kind of file holds. */
export type Content<Kind> = Kind extends { all(paths: Paths): StateFile<infer Value>[] }
  ? Value
  : never;

/**
 * The schema is built at the first read. It only checks: the value is given as it was stored, so
 * fields that the schema does not know survive a rewrite. No schema may accept `{}`.
 */
export function jsonFormat<Value>(buildSchema: () => z.ZodMiniType<Value>): Format<Value> {
  let schema: z.ZodMiniType<Value> | undefined;
  const parse = (text: string): Parsed<Value> => {
    let value: Value;
    try {
      value = JSON.parse(text);
    } catch {
      return { damage: 'it is not JSON' };
    }
    schema ??= buildSchema();
    const issue = schema.safeParse(value, { reportInput: true }).error?.issues[0];
    return issue ? { damage: describeIssue(issue) } : { value };
  };
  return { parse, stringify: (value) => `${JSON.stringify(value)}\n` };
}

export function jsonFile<Pattern extends string, Value>(
  pattern: Pattern,
  buildSchema: () => z.ZodMiniType<Value>,
  options: Options = {},
): FileKind<Pattern, Value> {
  return fileKind(pattern, jsonFormat(buildSchema), options);
}

/** Text files are all cheap to lose, so writing one does not wait for the disk. */
export function textFile<Pattern extends string>(
  pattern: Pattern,
  content: RegExp,
  options: Options = {},
): FileKind<Pattern, string> {
  const parse = (text: string) =>
    content.test(text) ? { value: text } : { damage: 'rooms did not write what it holds' };
  return fileKind(pattern, { parse, stringify: String }, { durable: false, ...options });
}

function fileKind<Pattern extends string, Value>(
  pattern: Pattern,
  format: Format<Value>,
  { root = ({ state }) => state, names, keyFields = [], fix = 'Delete it.', ...writing }: Options,
): FileKind<Pattern, Value> {
  const keyCount = pattern.split('{').length - 1;
  const file = (paths: Paths, ...keys: string[]) => {
    const parse = (text: string): Parsed<Value> => {
      const parsed = format.parse(text);
      const isOwn = keyFields.every((field, index) => Object(parsed.value)[field] === keys[index]);
      return parsed.damage || isOwn ? parsed : { damage: 'it belongs under another name' };
    };
    return new StateFile(
      join(root(paths), fillPattern(pattern, keys)),
      { ...format, parse },
      writing,
    );
  };
  const list = (paths: Paths, ...keys: string[]) => {
    const found = listKeys(root(paths), pattern, keys);
    return names && keys.length === keyCount - 1 ? found.filter((key) => names.test(key)) : found;
  };
  const all = (paths: Paths, ...keys: string[]): StateFile<Value>[] =>
    keys.length === keyCount
      ? [file(paths, ...keys)].filter((it) => it.exists())
      : list(paths, ...keys).flatMap((key) => all(paths, ...keys, key));
  return Object.assign(file, { pattern, fix, list, all });
}
