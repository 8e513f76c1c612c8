// Editing a record in $EDITOR. The editor gets a copy, so that agents can go on writing meanwhile.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod/mini';
import { plainText } from '../../base/encoding.ts';
import { explain, refuse } from '../../base/errors.ts';
import type { Context } from '../../change/context.ts';
import { loadRoom, recordIn } from '../../room/load.ts';
import { problemWith } from '../../room/room.ts';
import { defineAction } from '../action.ts';
import { replaceRecord, requireKnownSection, sectionName, versionOfPart } from './edit.ts';

export type EditTarget = { room: string; id: string; section?: string; force?: boolean };

type EditSession = {
  /** Run this on the user's terminal. */
  argv: [string, ...string[]];
  /** Then call this. It says whether anything changed, and keeps the copy when it refuses. */
  finish(editorFailed?: boolean): Promise<boolean>;
};

export const beginEdit = defineAction({
  verb: 'edit',
  summary: 'Copy a record out for an editor, and take the copy back',
  input: z.pick(replaceRecord.input, { room: true, id: true, section: true, force: true }),
  run: copyOut,
});

async function copyOut(context: Context, target: EditTarget): Promise<EditSession> {
  const { home } = context;
  const room = await loadRoom(home, target.room);
  const unreadable = problemWith(room, target.id);
  if (unreadable) {
    const argv = editorOn(context, join(home.root, room.name, unreadable.file));
    return { argv, finish: async () => true };
  }

  const record = recordIn(room, target.id);
  const { doc, file } = record;
  const section = target.section && sectionName(target.section);
  if (section && !target.force) requireKnownSection(record, section);
  const copy = join(mkdtempSync(join(tmpdir(), 'rooms-edit-')), basename(file));
  const original = section ? Buffer.from(`${doc.section(section)}\n`) : doc.toBytes();
  writeFileSync(copy, original);

  async function finish(editorFailed = false) {
    const edited = readFileSync(copy);
    const hasChanged = !edited.equals(original);
    const kept = `Your text is kept in ${copy}.`;
    if (hasChanged && editorFailed) refuse(`The editor failed, so nothing was saved. ${kept}`);
    if (hasChanged) {
      const input = { ...target, text: plainText(edited), ifMatch: versionOfPart(doc, section) };
      await replaceRecord(context, input).catch((error) => refuse(`${explain(error)} ${kept}`));
    }
    rmSync(dirname(copy), { recursive: true, force: true });
    return hasChanged;
  }
  return { argv: editorOn(context, copy), finish };
}

/** As with git, the setting is a shell command, so `code --wait` works. */
function editorOn({ home: { env } }: Context, path: string): [string, ...string[]] {
  return ['sh', '-c', `${env.VISUAL || env.EDITOR || 'vi'} "$1"`, 'sh', path];
}
