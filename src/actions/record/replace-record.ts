import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { Document } from '../../record/document.ts';
import { MAX_RECORD_BYTES } from '../../record/layout.ts';
import { readNowHead } from '../../room/brief.ts';
import { versionOf } from '../../room/card.ts';
import type { AnyRecord } from '../../room/parse-record.ts';
import { defineAction } from '../action.ts';
import { ANYONE } from '../actor.ts';
import { type Change, changeRoom } from '../change.ts';
import { flag, recordId, roomName } from '../inputs.ts';
import { saveEdited } from './edit-rules.ts';
import { nowTemplate } from './templates.ts';

export const replaceRecord = defineAction({
  verb: 'edit',
  summary: 'Replace a record, its body, or one section of it',
  who: ANYONE,
  input: z.object({
    room: roomName,
    id: recordId,
    /** A whole record. Text with no front matter replaces the body and keeps the fields. */
    text: z.string().check(z.maxLength(MAX_RECORD_BYTES)),
    section: z.optional(z.string().check(z.regex(/^\S[^\r\n]{0,79}$/, 'must be one short line'))),
    /** The version that the text was made from. */
    ifMatch: z.optional(z.string()),
    force: flag,
  }),
  run: (context, { room, id, text, section, ifMatch, force = false }) =>
    changeRoom(context, room, async (change): Promise<{ id: string }> => {
      const record = await recordOrBlank(change, id);
      if (ifMatch !== undefined && ifMatch !== versionOf(record.doc)) {
        refuse(`${id} changed while you were editing it.`, 'changed');
      }
      await saveEdited(change, record, replaced(record.doc, text, section), force);
      return { id };
    }),
});

/** A room made by hand may have no now-head.md until someone writes to it. */
export async function recordOrBlank(change: Change, id: string): Promise<AnyRecord> {
  const room = await change.room();
  const isMissing = id === 'NOW' && !room.head && !room.problems.some((it) => it.id === id);
  if (isMissing) return readNowHead({ id, file: 'now-head.md', doc: nowTemplate(change.at) });
  return change.record(id);
}

function replaced(old: Document, text: string, section: string | undefined): Document {
  const doc = old.copy();
  if (section) {
    doc.setSection(section.replace(/^#+\s*/, '').trim(), text);
    return doc;
  }
  if (text.trim() === '') refuse('The new text is empty, so nothing was changed.');
  const hasFields = new Document(text).frontMatter.state !== 'absent';
  const fields = hasFields ? '' : `${old.text.slice(0, old.frontMatter.bodyStart).trimEnd()}\n`;
  return old.retyped(fields + text);
}
