// A card's Options, Questions and Answer: how each is read and written.
import { clock } from '../base/time.ts';
import type { Document } from '../record/document.ts';
import { readEntries, spellEntry } from '../record/prose.ts';
import { quoted, readValue } from '../record/values.ts';

export const OPTION_KEYS = 'abcde';

export type Option = { key: string; label: string };
export type Remark = { kind: 'Q' | 'A'; by: string; at: string; text: string };

export type Answer = {
  /** An option's letter, `note` for free text, or `withdrawn`. */
  choice: string;
  by: string;
  at: string;
  source?: string;
  quote?: string;
  note?: string;
};

/** The `source` of an answer that the lead passed on. */
export const RELAYED = 'in chat, relayed by the lead';

const OPTION = /^ ?(?:[-*+]\s+)?\(?([a-e])[.)](?:\s|$)/i;
const REMARK = /^(?:[-*+]\s+)?([QA]) · ([^·]*) · (\S*?):(?:\s|$)/i;
const SEPARATOR = ' · ';
const ANSWER_PART = /(?:"[^"\\]*(?:\\.[^"\\]*)*"?|[^·"]+)+/gs;

export function optionsOf(doc: Document): Option[] {
  return readEntries(doc.lines('Options'), OPTION).map(({ marker, text }) => ({
    key: (marker[1] ?? '').toLowerCase(),
    label: text,
  }));
}

export function addOptions(doc: Document, labels: readonly string[]): void {
  const lines = labels.flatMap((label, index) =>
    spellEntry(`${OPTION_KEYS[index]}) `, label, OPTION),
  );
  doc.append('Options', lines);
}

export function questionsOf(doc: Document): Remark[] {
  return readEntries(doc.lines('Questions'), REMARK).map(({ marker, text }) => ({
    kind: marker[1]?.toUpperCase() === 'Q' ? 'Q' : 'A',
    by: marker[2] ?? '',
    at: marker[3] ?? '',
    text: readValue(text),
  }));
}

export function addRemark(
  doc: Document,
  kind: 'Q' | 'A',
  by: string,
  at: Date,
  text: string,
): void {
  doc.append('Questions', [`- ${[kind, by, clock(at)].join(SEPARATOR)}: ${quoted(text)}`]);
}

/** The last answer written on the card. Only a `final` card's answer counts. */
export function answerOf(doc: Document): Answer | undefined {
  const lines = doc.section('Answer').split('\n').filter(Boolean);
  const line = lines.findLast((text) => text.includes(SEPARATOR)) ?? lines[0];
  if (!line) return undefined;
  const parts = (line.replace(/^[-*+]\s+/, '').match(ANSWER_PART) ?? []).map((part) => part.trim());
  const [choice = '', by = '', at = '', ...extras] = parts;
  const answer: Answer = { choice: choice.toLowerCase(), by, at };
  for (const part of extras) {
    if (part.startsWith('note:')) answer.note = readValue(part.slice('note:'.length).trim());
    else if (part.startsWith('"')) answer.quote = readValue(part);
    else answer.source = part;
  }
  return answer;
}

export function addAnswer(doc: Document, { choice, by, at, source, quote, note }: Answer): void {
  const parts = [choice, by, at, source, quote && quoted(quote), note && `note: ${quoted(note)}`];
  doc.append('Answer', [parts.filter(Boolean).join(SEPARATOR)]);
}
