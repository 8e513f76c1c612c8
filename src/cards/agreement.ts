// What the owner's answer on a PRD or refinement card does to that document.
import { refuse } from '../base/errors.ts';
import { clock, stamp } from '../base/time.ts';
import type { Change } from '../change/change.ts';
import { type Card, documentIdOf } from '../room/card.ts';
import { type Answer, RELAYED } from '../room/card-sections.ts';
import { asKind } from '../room/load.ts';
import { type Prd, type Refinement, sign, wordingHash } from '../room/prd.ts';

/** @returns A sentence on what happened to the document. */
export async function settleAgreement(
  change: Change,
  card: Card,
  { choice, source }: Answer,
): Promise<string | undefined> {
  const paper = await paperOf(change, card);
  const name = paper.kind === 'prd' ? 'The PRD' : paper.id;
  if (choice !== 'a') return returnToDraft(change, paper) ? `${name} is a draft again.` : undefined;

  const stale = await staleWording(change, card);
  if (stale) refuse(`${stale.cause} ${stale.fix}`, 'changed');
  const at = stamp(change.at);
  const how = source === RELAYED ? `, ${RELAYED}` : '';
  return agree(change, paper, {
    agreed: paper.kind === 'prd' ? at : `${at} by owner, ${card.id} a${how}`,
    signature: `agreed at ${clock(change.at)}Z (${card.id})${how}`,
  });
}

/** Set when the document no longer reads as it did when its card was raised. */
export async function staleWording(
  change: Change,
  card: Card,
): Promise<{ cause: string; fix: string } | undefined> {
  const paper = await paperOf(change, card);
  const shown = card.doc.field('source_hash');
  if (shown === '' || shown === wordingHash(paper.doc)) return undefined;
  const [name, review] =
    paper.kind === 'prd'
      ? ['The PRD', `prd ${change.name}`]
      : [paper.id, `rf ${change.name} ${paper.id}`];
  return {
    cause: `${name} changed after ${card.id} was raised.`,
    fix: `Run \`rooms ${review} review\` again.`,
  };
}

/** Makes the document binding, with these words for its `agreed` field and the owner's line. */
export async function agree(
  change: Change,
  paper: Prd | Refinement,
  { agreed, signature }: { agreed: string; signature: string },
): Promise<string> {
  paper.doc.setField('status', 'agreed');
  paper.doc.setField('agreed', agreed);
  sign(paper.doc, 'Owner', signature);
  paper.doc.setField('agreed_hash', wordingHash(paper.doc));
  change.save(paper);
  if (paper.kind === 'prd') return 'The PRD is agreed, so building may start.';

  for (const id of paper.supersedes) {
    const earlier = asKind(await change.record(id), 'refinement');
    earlier.doc.setField('status', 'superseded');
    change.save(earlier);
  }
  return `${paper.id} is agreed and binding.`;
}

/** A card can be withdrawn even when its document is gone. */
export async function withdrawAgreement(change: Change, card: Card): Promise<void> {
  const paper = await paperOf(change, card).catch(() => undefined);
  if (paper) returnToDraft(change, paper);
}

async function paperOf(change: Change, card: Card): Promise<Prd | Refinement> {
  const record = await change.record(documentIdOf(card) ?? '');
  return record.kind === 'prd' ? record : asKind(record, 'refinement');
}

function returnToDraft(change: Change, paper: Prd | Refinement): boolean {
  if (paper.status !== 'review') return false;
  paper.doc.setField('status', 'draft');
  change.save(paper);
  return true;
}
