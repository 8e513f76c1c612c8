// Claude Code's sandbox may write the home only if the user's settings allow it.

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
import type { SandboxAccess } from '../common/setup.ts';
import { configFolder } from './environment.ts';

const ALLOW_WRITE = ['sandbox', 'filesystem', 'allowWrite'];

type Settings = { sandbox?: { enabled?: boolean; filesystem?: { allowWrite?: unknown } } };

export function sandboxAccess(home: Home): SandboxAccess {
  const file = join(configFolder(home.env), 'settings.json');
  const { sandbox } = (parseJsonFile(file, readSettings(file).text) ?? {}) as Settings;
  const allowed = sandbox?.filesystem?.allowWrite ?? [];
  if (!Array.isArray(allowed)) refuse(`${file}: ${ALLOW_WRITE.join('.')} must be a list.`);

  const covering = allowed.map((path) => expandHome(String(path), home.user));
  const missing: string[] = [];
  for (const folder of [home.root, home.state]) {
    const isInside = (outer: string) => !relative(outer, folder).startsWith('..');
    if (![...covering, ...missing].some(isInside)) missing.push(folder);
  }
  return {
    file,
    key: ALLOW_WRITE.join('.'),
    isSandboxOn: sandbox?.enabled === true,
    missing,
    grant: () => allowWrites(file, missing),
  };
}

function allowWrites(file: string, folders: string[]): void {
  const { text: original, encoding } = readSettings(file);
  const add = (text: string, folder: string) =>
    setEntry(text, ALLOW_WRITE, (entry) => entry === folder, folder);
  const text = folders.reduce(add, original);
  if (existsSync(file)) copyFileSync(file, backupFor(file, readFileSync(file)));
  writeAtomically(file, encode({ text, encoding }));
}

function readSettings(file: string) {
  return decode(ifExists(() => readFileSync(file)) ?? Buffer.alloc(0));
}
