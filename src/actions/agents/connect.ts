// Registers rooms with an agent program that the user starts themselves, or takes it out again.

import {
  constants,
  copyFileSync,
  existsSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import type { Setting } from '../../agents/common/setup.ts';
import { PROGRAMS, setupOf, variablesFor } from '../../agents/registry.ts';
import { backupFor, backupsOf } from '../../base/backups.ts';
import { decode, encode } from '../../base/encoding.ts';
import { explain, RoomsError, refuse } from '../../base/errors.ts';
import { ifExists, listFolder, writeAtomically } from '../../base/files.ts';
import { keepCopy, removeCopy } from '../../base/plugin-copy.ts';
import { defineAction } from '../action.ts';
import { flag } from '../inputs.ts';

const LARGEST_FILE = 4 * 1024 * 1024;

/** The variables that the MCP server reads, or passes on to the sessions that it starts. */
const SERVER_VARIABLES = [
  ...['CLAUDE_ROOMS_HOME', 'CLAUDE_ROOMS_STATE', 'CLAUDE_ROOMS_CONFIG', 'CLAUDE_ROOMS_BACKEND'],
  ...variablesFor('executable', 'configFolder'),
  ...['XDG_CACHE_HOME', 'ROOMS_TMUX_SOCKET', 'ROOMS_SWEEPER', 'TMUX_TMPDIR'],
  ...['ROOMS_REMOTE', 'ROOMS_TOKEN', 'ROOMS_REMOTE_TIMEOUT'],
];

export type FileChange = { file: string; what: string; backup?: string };

/** `after` is absent for a file that is to go. */
type Plan = FileChange & { after?: Buffer };

export const connectClient = defineAction({
  verb: 'connect',
  summary: 'Register the MCP server, the hooks and the skill with a client',
  /** Without `apply` it only says what it would change. */
  input: z.object({ client: z.enum(PROGRAMS.map(({ name }) => name)), undo: flag, apply: flag }),
  async run({ home }, { client, undo = false, apply }): Promise<FileChange[]> {
    const setup = await setupOf(client);
    const settings = setup.settings(home, SERVER_VARIABLES);
    // Every file is planned before any is written, so that one bad file changes nothing.
    const plans = settings.flatMap((setting) => planFor(setting, undo) ?? []);
    const isAgreed = apply || plans.length === 0;
    if (isAgreed && setup.hasPluginCopy) (undo ? removeCopy : keepCopy)(home, client);
    if (apply) for (const plan of plans) carryOut(plan);
    if (apply && undo) for (const setting of settings) removeOwnFolder(setting);
    return plans.map(({ file, what, backup }) => ({ file, what, backup }));
  },
});

function planFor(setting: Setting, undo: boolean): Plan | undefined {
  const { file, what } = setting;
  try {
    if ((ifExists(() => statSync(file).size) ?? 0) > LARGEST_FILE) refuse('it is over 4 MiB');
    const before = ifExists(() => readFileSync(file));
    const after = edited(setting, before, !undo);
    if (after.equals(before ?? Buffer.alloc(0))) return undefined;
    if (!before) return { file, what, after };
    const original = undo ? originalOf(setting, before) : undefined;
    if (original) return { file, what, after: original.content };
    return {
      file,
      what,
      after: after.length > 0 ? after : undefined,
      backup: backupFor(file, before),
    };
  } catch (error) {
    if (!(error instanceof RoomsError)) throw Object.assign(error as Error, { path: file });
    return refuse(
      `Cannot edit ${file}: ${explain(error)}. Fix that and try again. Nothing was changed.`,
    );
  }
}

function edited({ edit }: Setting, content: Buffer | undefined, isWanted: boolean): Buffer {
  const { text, encoding } = decode(content ?? Buffer.alloc(0));
  return encode({ text: edit(text, isWanted), encoding });
}

/** What the file was before rooms edited it, if nothing else has changed it since. */
function originalOf(setting: Setting, current: Buffer): { content?: Buffer } | undefined {
  const backups = backupsOf(setting.file).map((backup) => readFileSync(backup));
  return [...backups.reverse(), undefined]
    .map((content) => ({ content }))
    .find(({ content }) => {
      try {
        return !content?.equals(current) && edited(setting, content, true).equals(current);
      } catch {
        // Somebody else's backup may hold anything.
        return false;
      }
    });
}

function carryOut({ file, after, backup }: Plan): void {
  if (backup && !existsSync(backup)) copyFileSync(file, backup, constants.COPYFILE_EXCL);
  if (after) writeAtomically(file, after);
  else rmSync(file);
}

function removeOwnFolder({ file, hasOwnFolder }: Setting): void {
  const folder = dirname(file);
  if (hasOwnFolder && listFolder(folder).length === 0) ifExists(() => rmdirSync(folder));
}
