// Why a message will wait or never be read. It follows whom `sweep/delivery.ts` starts for one.
import { adapterOf } from '../agents/registry.ts';
import type { Message } from '../messages/message.ts';
import type { Home } from '../record/home.ts';
import { isOpen } from '../room/item.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { itemIn, type Room } from '../room/room.ts';
import { downFile } from '../state/files/members.ts';
import { labelOf, type Member, readMember } from './member.ts';

/** Whether a message starts a member that has ended. With no hooks, only a send-back does. */
export function startsMember(home: Home, member: Member, { to, event }: Message): boolean {
  if (to !== member.name) return false;
  return event === 'returned' || adapterOf(home.config(), member.backend).hasHooks;
}

/** For a reader that is not running, as a clause. Undefined when it will be started to read it. */
export function whyUnheard(home: Home, room: Room, reader: string): string | undefined {
  const { name, brief } = room;
  if (brief.closed) return `nobody will read it, since ${name} is closed`;
  if (reader === 'lead' && hasNoLead(room)) return `${name} has no lead to tell`;
  const member = readMember(home, name, reader);
  if (member?.role === 'guest') return `${reader} has left, and reads it only if it comes back`;
  const item = itemIn(room, member ? labelOf(member) : reader.toUpperCase());
  if (item && !isOpen(item)) return `nobody will read it, since ${item.id} is ${item.state}`;
  if (member && !adapterOf(home.config(), member.backend).hasHooks) {
    const when = member.role === 'worker' ? 'told only when it starts again' : 'not told';
    return `${reader} has no hooks, so it is ${when}`;
  }
  if (brief.paused) return `${reader} will read it once ${name} is resumed`;
  const intent = member?.intent ?? (reader === 'lead' ? 'run' : 'stopped');
  const startsForIt = (intent === 'run' || intent === 'ended') && !downFile(home, name).exists();
  return startsForIt ? undefined : `${reader} will read it once it is started`;
}
