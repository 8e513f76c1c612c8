import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { didYouMean } from '../../base/text.ts';
import { type Change, changeRoom } from '../../change/change.ts';
import { saveEdited } from '../../edits/rules.ts';
import { requireCommittedFor } from '../../merging/committed.ts';
import { followingBrief } from '../../project/brief-edit.ts';
import { Document } from '../../record/document.ts';
import { MAX_RECORD_BYTES } from '../../record/layout.ts';
import { readNowHead } from '../../room/brief.ts';
import { versionOf } from '../../room/card.ts';
import { SECTION_NAMES } from '../../room/fields.ts';
import type { AnyRecord } from '../../room/parse-record.ts';
import { shortHash } from '../../room/record.ts';
import { problemWith } from '../../room/room.ts';
import { nowTemplate } from '../../room/templates.ts';
import { defineAction } from '../action.ts';
import { flag, recordId, roomName } from '../inputs.ts';

export const replaceRecord = defineAction({
  verb: 'edit',
  summary: 'Replace a record, its body, or one section of it',
  input: z.object({
    room: roomName,
    id: recordId,
    /** A whole record. Text with no front matter replaces the body and keeps the fields. */
    text: z.string().check(z.maxLength(MAX_RECORD_BYTES)),
    section: z.optional(z.string().check(z.regex(/^\S[^\r\n]{0,79}$/, 'must be one short line'))),
    /** The version of the record, or of the section, that the text was made from. */
    ifMatch: z.optional(z.string()),
    force: flag,
  }),
  async run(
    context,
    { room, id, text, ifMatch, force = false, ...input },
  ): Promise<{ id: string }> {
    const section = input.section && sectionName(input.section);
    if (!force && !section) {
      await requireCommittedFor(context, { room, id }, new Document(text).field('state'));
    }
    const save = () =>
      changeRoom(context, room, async (change) => {
        const record = await recordOrBlank(change, id);
        if (ifMatch !== undefined && ifMatch !== versionOfPart(record.doc, section)) {
          refuse(`${id} changed while you were editing it.`, 'changed');
        }
        if (section && !force) requireKnownSection(record, section);
        await saveEdited(change, record, replaced(record.doc, text, section), force);
        return { id };
      });
    return followingBrief(context, { room, id }, save);
  },
});

/** `## Scope` and `Scope` name the same section. */
export function sectionName(typed: string): string {
  return typed.replace(/^#+\s*/, '').trim();
}

/** An edit of one section does not mind a new log line in another. */
export function versionOfPart(doc: Document, section: string | undefined): string {
  return section ? shortHash(doc.section(section)) : versionOf(doc);
}

/** Sections of one's own are welcome, but a near miss is more likely a typo. */
export function requireKnownSection({ doc }: AnyRecord, section: string): void {
  const present = doc.body.sections.map(({ name }) => name);
  const known = [...present, ...Object.values(SECTION_NAMES).flat()];
  if (known.some((name) => name.toLowerCase() === section.toLowerCase())) return;
  const hint = didYouMean(section, present);
  if (hint) refuse(`No section "${section}".${hint} --force adds it as typed.`);
}

/** A room made by hand may have no now-head.md until someone writes to it. */
export async function recordOrBlank(change: Change, id: string): Promise<AnyRecord> {
  const room = await change.room();
  const isMissing = id === 'NOW' && !room.head && !problemWith(room, id);
  if (isMissing) return readNowHead({ id, file: 'now-head.md', doc: nowTemplate(change.at) });
  return change.record(id);
}

function replaced(old: Document, text: string, section: string | undefined): Document {
  const doc = old.copy();
  if (section) {
    doc.setSection(section, text);
    return doc;
  }
  if (text.trim() === '') refuse('The new text is empty, so nothing was changed.');
  const hasFields = new Document(text).frontMatter.state !== 'absent';
  const fields = hasFields ? '' : `${old.text.slice(0, old.frontMatter.bodyStart).trimEnd()}\n`;
  return old.retyped(fields + text);
}
