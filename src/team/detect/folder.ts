// What detection knows of one folder of a repo.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { plainText } from '../../base/encoding.ts';
import { ifExists } from '../../base/files.ts';

/** One tool's part in preparing and checking a folder. */
export type Steps = { bootstrap?: string; gate?: string };

export class Folder {
  readonly #root: string;
  /** What git tracks here, or would track, as paths from this folder. */
  readonly files: string[];
  readonly #tracked: Set<string>;

  constructor(root: string, tracked: string[], untracked: string[]) {
    this.#root = root;
    this.files = [...tracked, ...untracked];
    this.#tracked = new Set(tracked);
  }

  has(name: string): boolean {
    return ifExists(() => statSync(join(this.#root, name)))?.isFile() ?? false;
  }

  /** Empty for a missing file. */
  read(name: string): string {
    return this.has(name) ? plainText(readFileSync(join(this.#root, name))) : '';
  }

  /** False for a lock file that was left out of git, which a worktree will therefore lack. */
  travelsWith(lockFile: string, manifest: string): boolean {
    const isBothNew = !this.#tracked.has(manifest) && this.files.includes(lockFile);
    return this.#tracked.has(lockFile) || isBothNew;
  }

  below(path: string): Folder {
    const prefix = `${path}/`;
    const inside = (files: string[]) =>
      files.flatMap((file) => (file.startsWith(prefix) ? file.slice(prefix.length) : []));
    const untracked = this.files.filter((file) => !this.#tracked.has(file));
    return new Folder(join(this.#root, path), inside([...this.#tracked]), inside(untracked));
  }
}

export function inTurn(commands: (string | false | undefined)[]): string | undefined {
  return commands.filter(Boolean).join(' && ') || undefined;
}
