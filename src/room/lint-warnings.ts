// What looks mistyped in one record. It needs nothing but that file, so it is found once, on reading.
import type { Brief, NowHead } from './brief.ts';
import { type Card, hasDefault, isUndecided, kindOf } from './card.ts';
import { answerOf } from './card-sections.ts';
import { type Item, isOpen } from './item.ts';
import type { Prd, Refinement } from './prd.ts';
import type { Source } from './record.ts';
import { type MaybeWarning, onlyWarnings, type TypedField, type Warning } from './warning.ts';

export function lintWarningsIn(
  record: Brief | NowHead | Prd | Item | Card | Refinement,
): Warning[] {
  switch (record.kind) {
    case 'item':
      return isOpen(record) ? lintItem(record) : [];
    case 'card':
      return isUndecided(record) ? lintCard(record) : [];
    case 'brief':
      return onlyWarnings([
        repeated(record),
        record.budgetUsd === undefined && mistyped(record, 'budget_usd'),
      ]);
    case 'now':
      return onlyWarnings([!record.resume && mistyped(record, 'resume')]);
    default:
      return [];
  }
}

function lintItem(item: Item): Warning[] {
  return onlyWarnings([
    repeated(item),
    !item.doc.frontMatter.fields.has('state') && { kind: 'no_state', id: item.id },
    item.capHours === undefined && mistyped(item, 'cap_h'),
  ]);
}

function lintCard(card: Card): Warning[] {
  const { id, status, due, isOwners } = card;
  const isAnsweredInFile = !kindOf(card).staysOpenOn && answerOf(card.doc) !== undefined;
  const isMeantToGoAhead = status === 'provisional' && due && isOwners;
  return onlyWarnings([
    isAnsweredInFile && { kind: 'answered_by_hand', id },
    !due && mistyped(card, 'due'),
    repeated(card),
    isMeantToGoAhead && !hasDefault(card) && { kind: 'unusable_default', id },
  ]);
}

function repeated({ id, doc }: Source): MaybeWarning {
  const [key] = doc.frontMatter.contradicted;
  return key !== undefined && { kind: 'repeated_field', id, key };
}

/** For a field that gave no value: a warning, unless it is simply empty. */
function mistyped({ id, doc }: Source, key: TypedField): MaybeWarning {
  const typed = doc.field(key);
  return typed !== '' && { kind: 'mistyped_field', id, key, typed };
}
