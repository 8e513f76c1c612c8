// An agent may go past two of the owner's holds on purpose. The owner is then told.
import { findMessage } from '../messages/log.ts';
import type { Item } from '../room/item.ts';
import { holdsWork } from '../room/plan.ts';
import { isAgent, senderName } from './actor.ts';
import type { Change } from './change.ts';

/** For an item that is being started with `--force`. A hard-to-undo card also turns urgent. */
export async function reportForcedStart(change: Change, { id }: Item): Promise<void> {
  if (!isAgent(change.context.actor)) return;
  for (const card of (await change.room()).cards) {
    if (!holdsWork(card) || !card.blocks.includes(id)) continue;
    const text = `${agentName(change)} forced ${id} to start, though ${card.id} waits for your answer.`;
    tellOwner(change, `${text}\nCard: ${card.title}`, card.id);
    if (!card.hardToUndo || card.edit || card.urgent.includes(text)) continue;
    card.doc.setField('urgent', `${card.urgent} ${text}`.trim());
    change.save(card);
  }
}

/** For a paused room that is being resumed. A pause that no agent logged is the owner's. */
export function reportResume(change: Change): void {
  const { actor, home } = change.context;
  if (!isAgent(actor)) return;
  const last = findMessage(
    home,
    change.name,
    ({ event }) => event === 'paused' || event === 'resumed',
  );
  if (last?.event === 'paused' && last.from !== 'owner') return;
  tellOwner(change, `${agentName(change)} resumed ${change.name}, which you had paused.`);
}

function agentName({ context, name }: Change): string {
  return senderName(context.actor, name) === 'lead' ? 'The lead' : 'An agent';
}

function tellOwner(change: Change, text: string, about?: string): void {
  change.announce({ from: 'rooms', to: 'owner', kind: 'warning', text, about, event: 'overrode' });
}
