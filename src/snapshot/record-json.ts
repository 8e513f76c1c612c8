// One record as JSON, the same however its file was typed or saved.
import { splitTime, stamp } from '../base/time.ts';
import { findMessage } from '../messages/log.ts';
import type { Home } from '../record/home.ts';
import { normalId } from '../record/layout.ts';
import { readBlock } from '../record/prose.ts';
import type { Card } from '../room/card.ts';
import { choicesOf } from '../room/card.ts';
import { type Answer, answerOf, type Option } from '../room/card-sections.ts';
import { holdsIds, isListField, SECTION_NAMES, TIME_FIELDS, WORD_FIELDS } from '../room/fields.ts';
import { parseHours } from '../room/item.ts';
import { acceptanceOf, type Criterion, type Result, resultOf } from '../room/item-sections.ts';
import type { AnyRecord } from '../room/parse-record.ts';
import { type HandEdit, idsIn } from '../room/record.ts';

export type RecordJson = {
  id: string;
  title: string;
  fields: Record<string, string | string[]>;
  sections: Record<string, string>;
  /** The text before the first section. */
  preamble?: string;
  /** What became of its file. The fields and sections are those that count meanwhile. */
  edited?: HandEdit['cause'];
  acceptance?: Criterion[];
  result?: Result;
  options?: Option[];
  /** `by_hand`: the answer is only in the file, with no trace in the room's log. */
  answer?: Answer & { by_hand: boolean };
};

const USUAL_NAMES = new Map(
  Object.values(SECTION_NAMES)
    .flat()
    .map((name) => [name.toLowerCase(), name]),
);

export function recordJson(home: Home, room: string, record: AnyRecord): RecordJson {
  const { id, title, doc } = record;
  const fields = [...doc.frontMatter.fields.keys()].map((key) => [key, fieldValue(record, key)]);
  return {
    id,
    title,
    fields: Object.fromEntries(fields),
    sections: sectionsOf(record),
    preamble: doc.preamble() || undefined,
    edited: record.edit?.cause,
    ...(record.kind === 'item' && { acceptance: acceptanceOf(doc), result: resultOf(doc) }),
    ...(record.kind === 'card' && {
      options: choicesOf(record),
      answer: answerJson(home, room, record),
    }),
  };
}

function sectionsOf({ doc }: AnyRecord): Record<string, string> {
  const sections = new Map<string, string>();
  for (const { name: typed, lines } of doc.body.sections) {
    const name = USUAL_NAMES.get(typed.toLowerCase()) ?? typed;
    const earlier = sections.get(name);
    sections.set(name, earlier ? `${earlier}\n${readBlock(lines)}` : readBlock(lines));
  }
  return Object.fromEntries(sections);
}

function fieldValue({ kind, doc }: AnyRecord, key: string): string | string[] {
  if (isListField(kind, key)) return holdsIds(key) ? idsIn(doc, key) : doc.list(key);
  const value = doc.field(key);
  if (holdsIds(key)) return normalId(value);
  if (WORD_FIELDS.includes(key)) return value.toLowerCase();
  if (key === 'cap_h') return String(parseHours(value) ?? value);
  if (![...TIME_FIELDS, 'agreed', 'paused', 'closed'].includes(key)) return value;
  const { at, rest } = splitTime(value);
  return at ? `${stamp(at)} ${rest}`.trimEnd() : value;
}

function answerJson(home: Home, room: string, card: Card): RecordJson['answer'] {
  const answer = answerOf(card.edit?.found ?? card.doc);
  if (!answer) return undefined;
  const logged = findMessage(
    home,
    room,
    ({ about, kind }) => about === card.id && kind === 'decision',
  );
  const isLogged = logged?.event === 'defaulted' || logged?.card?.choice === answer.choice;
  return { ...answer, by_hand: card.status !== 'superseded' && !isLogged };
}
