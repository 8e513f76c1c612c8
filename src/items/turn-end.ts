// Whether the end of a member's turn needs rooms at all. If not, its Stop hook starts no Node.
import type { Home } from '../record/home.ts';
import { loadRoom } from '../room/load.ts';
import { itemIn } from '../room/room.ts';
import { setFlag } from '../sessions/conversation.ts';
import {
  labelOf,
  type Member,
  type MemberKey,
  readMember,
  recordEvent,
} from '../sessions/member.ts';
import { exchangeFile } from '../state/files/messages.ts';

/** Call it when the member's item may have changed state, or its turn has been kept going. */
export async function markTurnEnd(home: Home, key: MemberKey): Promise<void> {
  const member = readMember(home, key.room, key.name);
  if (!member?.conversation) return;
  // A seat's or a lead's last words may have to be posted.
  const isDue = member.role === 'worker' ? await owesMore(home, member) : member.role !== 'guest';
  // The count of extensions is cleared by the Stop that ends the turn.
  setFlag(home, member.conversation.id, 'reports', isDue || member.continued !== undefined);
}

/** A worker owes a report while its item is in progress, and may owe a reply or a green gate. */
async function owesMore(home: Home, worker: Member): Promise<boolean> {
  const room = await loadRoom(home, worker.room);
  if (worker.settingUp || itemIn(room, labelOf(worker))?.state === 'doing') return true;
  if (worker.unreported) await recordEvent(home, worker, { type: 'remindersReset' });
  if (exchangeFile(home, worker.room, worker.name).exists()) return true;
  const { hasTurnEndGate } = await import('../merging/turn-end-gate.ts');
  return hasTurnEndGate(home, room, worker.name);
}
