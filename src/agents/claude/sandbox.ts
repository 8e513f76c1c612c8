// The one thing that rooms needs in Claude Code's settings: leave to write the home from the sandbox.
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { backupFor } from '../../base/backups.ts';
import { parseJsonFile } from '../../base/config.ts';
import { decode, encode } from '../../base/encoding.ts';
import { refuse } from '../../base/errors.ts';
import { ifExists, writeAtomically } from '../../base/files.ts';
import { setEntry } from '../../base/json-text.ts';
import { expandHome } from '../../base/paths.ts';
import type { Home } from '../../record/home.ts';

const ALLOW_WRITE = ['sandbox', 'filesystem', 'allowWrite'];

type Settings = { sandbox?: { enabled?: boolean; filesystem?: { allowWrite?: unknown } } };

export type SandboxAccess = { file: string; isSandboxOn: boolean; missing: string[] };

/** Which of the home and the state folder a sandboxed agent may not write. */
export function sandboxAccess(home: Home): SandboxAccess {
  const file = join(home.env.CLAUDE_CONFIG_DIR || join(home.user, '.claude'), 'settings.json');
  const { sandbox } = (parseJsonFile(file, readSettings(file).text) ?? {}) as Settings;
  const allowed = sandbox?.filesystem?.allowWrite ?? [];
  if (!Array.isArray(allowed)) refuse(`${file}: ${ALLOW_WRITE.join('.')} must be a list.`);

  const covering = allowed.map((path) => expandHome(String(path), home.user));
  const missing: string[] = [];
  for (const folder of [home.root, home.state]) {
    const isInside = (outer: string) => !relative(outer, folder).startsWith('..');
    if (![...covering, ...missing].some(isInside)) missing.push(folder);
  }
  return { file, isSandboxOn: sandbox?.enabled === true, missing };
}

/** Adds what is missing, keeping a `.bak` and the file's own layout. */
export function grantSandboxAccess({ file, missing }: SandboxAccess): void {
  const { text: original, encoding } = readSettings(file);
  const add = (text: string, folder: string) =>
    setEntry(text, ALLOW_WRITE, (entry) => entry === folder, folder);
  const text = missing.reduce(add, original);
  if (existsSync(file)) copyFileSync(file, backupFor(file, readFileSync(file)));
  writeAtomically(file, encode({ text, encoding }));
}

function readSettings(file: string) {
  return decode(ifExists(() => readFileSync(file)) ?? Buffer.alloc(0));
}
