import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { expandHome } from '../../base/paths.ts';
import { didYouMean } from '../../base/text.ts';
import { MINUTE, parseDuration, parseTime, stamp } from '../../base/time.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { saveEdited } from '../../edits/rules.ts';
import { requireCommittedFor } from '../../merging/committed.ts';
import { readyNextPass } from '../../merging/review-again.ts';
import { followingBrief } from '../../project/brief-edit.ts';
import type { FieldValue } from '../../record/document.ts';
import { normalKey } from '../../record/front-matter.ts';
import { normalId, normalIds } from '../../record/layout.ts';
import { readList } from '../../record/values.ts';
import {
  holdsIds,
  isListField,
  KNOWN_FIELDS,
  TIME_FIELDS,
  WORD_FIELDS,
} from '../../room/fields.ts';
import { hoursIn } from '../../room/item.ts';
import type { AnyRecord } from '../../room/parse-record.ts';
import { parseMoney } from '../../room/record.ts';
import { repoOf } from '../../workspace/repo.ts';
import { defineAction } from '../action.ts';
import { flag, MAX_TEXT_LENGTH, recordId, roomName } from '../inputs.ts';
import { recordOrBlank } from './edit.ts';

export const setFields = defineAction({
  verb: 'set',
  summary: "Change a record's fields, under the same rules as the other commands",
  input: z.object({
    room: roomName,
    id: recordId,
    fields: z.record(z.string(), z.string().check(z.maxLength(MAX_TEXT_LENGTH))),
    force: flag,
  }),
  async run(context, { room, id, fields, force = false }): Promise<{ id: string }> {
    const typed = new Map(Object.entries(fields).map(([key, value]) => [keyOf(key), value]));
    if (!force) await requireCommittedFor(context, { room, id }, typed.get('state'));
    if (typed.get('state')?.trim().toLowerCase() === 'doing')
      await readyNextPass(context, room, id);
    const repos = id === 'BRIEF' ? await realRepos(context, typed.get('repos')) : undefined;

    const save = () =>
      changeRoom(context, room, async (change) => {
        const record = await recordOrBlank(change, id);
        const doc = record.doc.copy();
        for (const [key, value] of typed) {
          if (!force) requireKnown(record, key);
          doc.setField(key, (key === 'repos' && repos) || valueFor(record, key, value, change.at));
        }
        await saveEdited(change, record, doc, force);
        return { id };
      });
    return followingBrief(context, { room, id }, save);
  },
});

function keyOf(typed: string): string {
  const key = normalKey(typed);
  if (/^[a-z_]\w{0,63}$/.test(key)) return key;
  return refuse(`"${typed.slice(0, 40)}" cannot be a key. Use letters, digits and _.`, 'usage');
}

/** Keys of one's own are welcome, but a near miss is more likely a typo. */
function requireKnown({ kind, doc }: AnyRecord, key: string): void {
  if (KNOWN_FIELDS[kind].includes(key) || doc.frontMatter.fields.has(key)) return;
  const hint = didYouMean(key, KNOWN_FIELDS[kind]);
  if (hint) refuse(`No field "${key}".${hint} --force adds it as typed.`);
}

function valueFor({ kind }: AnyRecord, key: string, typed: string, now: Date): FieldValue {
  if (isListField(kind, key)) {
    const entries = readList(typed.trim());
    return holdsIds(key) ? normalIds(entries) : entries;
  }
  if (typed === '' || !KNOWN_FIELDS[kind].includes(key)) return typed;
  if (key === 'door' && !/^(one|two)$/i.test(typed)) refuse('door must be one or two.', 'usage');
  if (WORD_FIELDS.includes(key)) return typed.trim().toLowerCase();
  if (holdsIds(key)) return normalId(typed);
  if (key === 'cap_h') return String(hoursIn(typed));
  if (key.endsWith('_usd')) {
    return String(
      parseMoney(typed) ?? refuse(`${key} "${typed}" is no amount. Write it like 12.50.`),
    );
  }
  return TIME_FIELDS.includes(key) ? timeFor(key, typed, now) : typed;
}

function timeFor(key: string, typed: string, now: Date): string {
  const ahead = parseDuration(typed, MINUTE) ?? Number.NaN;
  const time = parseTime(typed) ?? new Date(now.getTime() + ahead);
  if (!Number.isNaN(time.getTime())) return stamp(time);
  return refuse(
    `${key} "${typed}" is no time. Write it like 2026-03-02T14:05Z, or 2h for from now.`,
  );
}

async function realRepos({ cwd, home }: Context, typed: string | undefined) {
  if (typed === undefined) return undefined;
  return Promise.all(readList(typed).map((path) => repoOf(expandHome(path, home.user, cwd))));
}
