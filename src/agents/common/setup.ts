// What `rooms connect`, `rooms doctor` and `rooms install` need from a program, and the edits that
// several programs share.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../../base/errors.ts';
import type { Finding } from '../../base/finding.ts';
import { installRoot } from '../../base/install.ts';
import { isTable, setEntry } from '../../base/json-text.ts';
import { lastingCommand } from '../../base/plugin-copy.ts';
import type { Home } from '../../record/home.ts';
import type { Machine, Run } from './adapter.ts';
import { isOurHook } from './hook-command.ts';

export type Setup = {
  /** The files that `connect` edits. The MCP server must be able to read `serverVariables`. */
  settings(home: Home, serverVariables: string[]): Setting[];
  /** Its settings name a copy of the plugin, which `connect` makes under the program's name. */
  hasPluginCopy?: boolean;
  /** What the user does after `connect`. */
  nextStep: string;
  /** What `doctor` says of it. `repos` are the current one and those of the open rooms. */
  findings?(run: Run, home: Home, repos: string[], machine: Machine): Promise<Finding[]>;
  /** For a program whose own settings must let its sandbox write the home. */
  sandboxAccess?(home: Home): SandboxAccess;
};

export type SandboxAccess = {
  file: string;
  /** The key in that file that lists the writable folders. */
  key: string;
  isSandboxOn: boolean;
  /** Which of the home and the state folder a sandboxed agent may not write. */
  missing: string[];
  /** Adds what is missing, keeping a `.bak` and the file's own layout. */
  grant(): void;
};

/** One of the program's config files. */
export type Setting = {
  file: string;
  /** What it gives the program. */
  what: string;
  /** The folder that holds the file is rooms' own, and goes with it. */
  hasOwnFolder?: boolean;
  /** The text with our part put in or taken out. An empty result removes the file. */
  edit(text: string, isWanted: boolean): string;
};

/** Keeps what the user added to our entry, and leaves alone another server of the same name. */
export function serverEntry(
  existing: unknown,
  isWanted: boolean,
  root: string,
  args: string[],
  defaults = {},
): Record<string, unknown> | undefined {
  const own = isTable(existing) ? existing : undefined;
  const isForeign = own && !/rooms(\.js)?",\[?"mcp"/.test(JSON.stringify([own.command, own.args]));
  if (isForeign) return isWanted ? refuse('it has another MCP server named rooms') : own;
  const [command, ...rest] = lastingCommand(root, 'mcp', ...args);
  return isWanted ? { ...defaults, ...own, command, args: rest } : undefined;
}

/** Puts our entry in the list under `hooks.<event>` of a JSON file, or takes it out. */
export function withHooks(
  text: string,
  isWanted: boolean,
  entries: [event: string, entry: object][],
): string {
  const isOurs = (entry: unknown) => isOurHook(JSON.stringify(entry));
  return entries.reduce(
    (edited, [event, entry]) =>
      setEntry(edited, ['hooks', event], isOurs, isWanted ? entry : undefined),
    text,
  );
}

export function guestSkill(folder: string): Setting {
  const source = readFileSync(join(installRoot, 'plugin/skills/guest/SKILL.md'), 'utf8');
  return {
    file: join(folder, 'skills/rooms-guest/SKILL.md'),
    what: 'the guest skill',
    hasOwnFolder: true,
    // Outside a plugin nothing else says whose skill it is.
    edit: (_text, isWanted) => (isWanted ? source.replace('name: guest', 'name: rooms-guest') : ''),
  };
}
