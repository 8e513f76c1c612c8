// Checks that delivery happened, rather than assuming that a rung bell is heard.
import { MINUTE } from '../base/time.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import { seatTurnsFile } from '../state/files/members.ts';
import type { Member } from './member.ts';
import type { Verdict } from './state.ts';

/** A hook takes about a second, and by now the sweeper has rung twice more. */
const HEARS_WITHIN_MS = MINUTE;

/** Whether it has sat idle beside unread messages for longer than any working hook takes. */
export function isDeaf(home: Home, member: Member, { state, since = 0 }: Verdict): boolean {
  const { room, name, role, leaving } = member;
  const deadline = Date.now() - HEARS_WITHIN_MS;
  // A guest is its user's own conversation, which may have no way to be woken.
  if (state !== 'idle' || since > deadline || leaving || role === 'guest') return false;
  const mailbox = new Mailbox(home, room, name);
  if (!mailbox.hasMail()) return false;
  // Seats at their turn cap are kept from their messages on purpose.
  if (role === 'seat' && seatTurnsFile(home, room).read()?.card) return false;
  return mailbox.unread().some(({ at }) => Date.parse(at) < deadline);
}
