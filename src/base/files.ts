import {
  closeSync,
  existsSync,
  fchmodSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { errorCode } from './errors.ts';

/** Runs a file operation, giving `undefined` when its path does not exist. */
export function ifExists<Result>(operation: () => Result): Result | undefined {
  try {
    return operation();
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

export function listFolder(folder: string): string[] {
  // Often missing, and asking first is much cheaper than an exception.
  return (existsSync(folder) && ifExists(() => readdirSync(folder))) || [];
}

/** The path with symlinks resolved, or just made absolute when nothing is there. */
export function realPath(path: string): string {
  return ifExists(() => realpathSync.native(path)) ?? resolve(path);
}

export type WriteOptions = {
  /** False skips the disk sync, for state that is cheap to lose in a power cut. */
  durable?: boolean;
  /** Permissions for a new file. An existing one keeps its own. */
  mode?: number;
};

/** Replaces a file in one step, so a reader or a crash sees the old content or the new. */
export function writeAtomically(
  path: string,
  content: string | Uint8Array,
  { durable = true, mode }: WriteOptions = {},
): void {
  const target = realPath(path);
  const folder = dirname(target);
  const temporary = join(folder, `.${basename(target)}.${process.pid}.tmp`);
  const keptMode = statSync(target, { throwIfNoEntry: false })?.mode;
  mkdirSync(folder, { recursive: true });
  try {
    withFile(temporary, 'w', mode, (file) => {
      if (keptMode !== undefined) fchmodSync(file, keptMode);
      writeFileSync(file, content);
      if (durable) fsyncSync(file);
    });
    renameSync(temporary, target);
  } catch (error) {
    ifExists(() => rmSync(temporary, { force: true }));
    throw Object.assign(error as Error, { path });
  }
  if (durable) withFile(folder, 'r', undefined, fsyncSync);
}

export function withFile<Result>(
  path: string,
  flags: string,
  mode: number | undefined,
  use: (file: number) => Result,
): Result {
  const file = openSync(path, flags, mode);
  try {
    return use(file);
  } finally {
    closeSync(file);
  }
}

/** Reads another program's JSON file, unchecked. A missing or torn one reads as absent. */
export function readJson<Value>(path: string): Value | undefined {
  const text = existsSync(path) ? ifExists(() => readFileSync(path, 'utf8')) : undefined;
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}
