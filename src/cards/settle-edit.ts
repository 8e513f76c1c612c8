// The owner's word on a hold whose file was edited: the edit stands, or it is undone.
import { clock, stamp } from '../base/time.ts';
import { supersedeCard } from '../change/cards.ts';
import type { Change } from '../change/change.ts';
import { documentIdOf, isUndecided } from '../room/card.ts';
import { whatHappened } from '../room/edit-row.ts';
import type { EditedHold } from '../room/hand-edit.ts';
import { agree } from './agreement.ts';
import { extendWait } from './defaults.ts';
import { EFFECTS } from './effects.ts';

/** Each gives a sentence on what was done, and the message that tells the lead. */
type Settled = { effect: string; message: { id: number } };

export function restoreHold(change: Change, hold: EditedHold): Settled {
  change.save(hold);
  // Its default did not run meanwhile, so the owner gets time to stop it.
  if (hold.kind === 'card') extendWait(change, { ...hold, edit: undefined });
  const advice = 'Change what waits for the owner with rooms commands, not in its file.';
  return tellLead(change, hold, `${hold.id} is restored.`, `The owner restored it. ${advice}`);
}

export async function confirmEdit(change: Change, hold: EditedHold): Promise<Settled> {
  const { found } = hold.edit;
  const { cards } = await change.room();
  let effect = found ? 'The edit stands.' : `${hold.id} holds nothing now.`;
  if (!found) change.release(hold);
  else if (hold.kind === 'prd' || hold.kind === 'refinement') {
    effect = await agree(change, hold, {
      agreed: `${stamp(change.at)}${hold.kind === 'prd' ? '' : ' by owner'}`,
      signature: `agreed at ${clock(change.at)}Z (confirmed in the inbox)`,
    });
  } else change.save({ file: hold.file, doc: found });

  if (hold.kind === 'card') {
    const isGone = !found || found.field('status').toLowerCase() === 'superseded';
    if (isGone) await EFFECTS[hold.type].onWithdraw?.(change, hold);
  }
  for (const card of cards.filter((it) => isUndecided(it) && documentIdOf(it) === hold.id)) {
    supersedeCard(change, card, `the owner confirmed the edit to ${hold.id}`);
  }
  return tellLead(change, hold, effect, `The owner confirmed that. ${effect}`);
}

function tellLead(change: Change, hold: EditedHold, effect: string, outcome: string): Settled {
  const text = `${whatHappened(hold)}. ${outcome}`;
  return { effect, message: change.announce({ to: 'lead', kind: 'status', text, about: hold.id }) };
}
