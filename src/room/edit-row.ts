// What the inbox says of a hold whose file was edited, and the two keys that settle it.
import { listed, shorten } from '../base/text.ts';
import { choicesOf, letterOf } from './card.ts';
import { type Answer, answerOf, type Option } from './card-sections.ts';
import { type EditedHold, isEdited, textOfPart } from './hand-edit.ts';
import type { AnyRecord } from './parse-record.ts';
import { shortHash } from './record.ts';

/** Neither is a letter that a card's own option can have, so those still answer the card. */
export const CONFIRM_KEY = 'y';
export const RESTORE_KEY = 'r';

/** The answer that the edit wrote on a card, if it is one that the card takes. */
export function answerInFile(hold: EditedHold): Answer | undefined {
  const { found } = hold.edit;
  if (hold.kind !== 'card' || found?.field('status').toLowerCase() !== 'final') return undefined;
  const answer = answerOf(found);
  if (!answer || (answer.choice === 'note' && answer.note)) return answer;
  const choice = letterOf(answer.choice);
  return choicesOf(hold).some(({ key }) => key === choice) ? { ...answer, choice } : undefined;
}

/** `D01 was deleted` */
export function whatHappened(hold: EditedHold): string {
  const name = { prd: 'The PRD', brief: 'The brief', card: hold.id, refinement: hold.id }[
    hold.kind
  ];
  const happened = {
    deleted: 'was deleted',
    duplicated: 'is in two files',
    unreadable: 'cannot be read',
    changed: `was ${changeIn(hold)} by hand`,
  };
  return `${name} ${happened[hold.edit.cause]}`;
}

function changeIn(hold: EditedHold): string {
  if (hold.kind === 'prd' || hold.kind === 'refinement') return 'marked agreed';
  return answerInFile(hold) ? 'answered' : 'edited';
}

/** One line for each fact, and a last one on what stays held. */
export function editDetails(hold: EditedHold): string {
  const { found, parts = [], problem, strays } = hold.edit;
  const shown = (text: string) => shorten(text, 200) || '(empty)';
  const changes = parts.map((part) => {
    const now = found ? textOfPart(found, part) : '';
    return `${part.name}: ${shown(textOfPart(hold.doc, part))} → ${shown(now)}`;
  });
  const files = strays.length > 0 ? [`${listed(strays)}: ${problem ?? 'it has the same id'}.`] : [];
  return [...new Set(changes), ...files, stillHeld(hold)].join('\n');
}

function stillHeld(hold: EditedHold): string {
  if (hold.kind === 'prd') return 'Nothing is built until you choose.';
  if (hold.kind !== 'card' || hold.blocks.length === 0)
    return 'It counts as it was until you choose.';
  return `It holds ${listed(hold.blocks)} until you choose.`;
}

export function editOptions(hold: EditedHold): Option[] {
  const { cause, strays } = hold.edit;
  const aside = strays.length > 0 ? ', and move the other text to notes/' : '';
  const restore = { key: RESTORE_KEY, label: `Restore it${aside}` };
  return cause === 'duplicated' ? [restore] : [restore, { key: CONFIRM_KEY, label: yesTo(hold) }];
}

function yesTo(hold: EditedHold): string {
  if (hold.edit.cause === 'unreadable') return 'Do without it, and move it to notes/';
  if (hold.edit.cause === 'deleted') return 'Confirm: do without it';
  if (hold.kind === 'prd' || hold.kind === 'refinement') return 'Confirm: agree it as it reads now';
  const answer = answerInFile(hold);
  if (!answer || hold.kind !== 'card') return 'Confirm the edit';
  const option = choicesOf(hold).find(({ key }) => key === answer.choice);
  return shorten(`Confirm the answer: ${option?.label ?? answer.note}`, 80);
}

/** Changes with any further edit, so that the owner confirms only what they saw. */
export function editVersion({ doc, edit }: EditedHold): string {
  return shortHash([doc.text, edit.cause, edit.found?.text, ...edit.strays].join('\n'));
}

/** The objection to changing the record meanwhile, which would undo the edit unseen. */
export function editObjection(room: string, record: AnyRecord): string | undefined {
  if (!isEdited(record)) return undefined;
  return `${whatHappened(record)}. The owner settles that first: \`rooms answer ${room} ${record.id} ${RESTORE_KEY}\` restores it.`;
}
