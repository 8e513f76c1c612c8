// What looks mistyped in one record. It needs nothing but that file, so it is found once, on reading.
import { type Card, hasDefault, isUndecided, kindOf } from './card.ts';
import { answerOf } from './card-sections.ts';
import { type Item, isOpen } from './item.ts';
import type { AnyRecord } from './parse-record.ts';
import type { Source } from './record.ts';

type Finding = string | false | undefined;

export function lintWarningsIn(record: AnyRecord): string[] {
  return findingsIn(record).filter((finding): finding is string => Boolean(finding));
}

export function handEditWarning({ id }: Card): string {
  return `${id} has an answer that was edited by hand, which allows nothing; the owner confirms it with \`rooms answer\``;
}

function findingsIn(record: AnyRecord): Finding[] {
  switch (record.kind) {
    case 'item':
      return isOpen(record) ? itemFindings(record) : [];
    case 'card':
      return isUndecided(record) ? cardFindings(record) : [];
    case 'brief':
      return [
        repeated(record),
        record.budgetUsd === undefined && misread(record, 'budget_usd', 'an amount'),
      ];
    case 'now':
      return [!record.resume && misread(record, 'resume', 'a time')];
    default:
      return [];
  }
}

function itemFindings(item: Item): Finding[] {
  return [
    repeated(item),
    !item.doc.frontMatter.fields.has('state') && `${item.id} has no state: line, so it is todo`,
    item.capHours === undefined && misread(item, 'cap_h', 'a number of hours'),
  ];
}

function cardFindings(card: Card): Finding[] {
  const isAnsweredInFile = !kindOf(card).staysOpenOn && answerOf(card.doc) !== undefined;
  return [
    isAnsweredInFile && handEditWarning(card),
    !card.due && misread(card, 'due', 'a time like 2026-03-02T14:05Z'),
    repeated(card),
    card.status === 'provisional' &&
      card.due &&
      card.isOwners &&
      !hasDefault(card) &&
      `${card.id} waits for the owner: only a reversible card whose default is an option goes ahead`,
  ];
}

function repeated({ id, doc }: Source): Finding {
  const [key] = doc.frontMatter.contradicted;
  return key && `${id} gives ${key} twice, and only the last counts`;
}

/** For a field that gave no value: a warning, unless it is simply empty. */
function misread({ id, doc }: Source, key: string, wanted: string): Finding {
  const typed = doc.field(key);
  return typed !== '' && `${id} has ${key} "${typed.slice(0, 40)}", which is not ${wanted}`;
}
