import type { Paths } from '../base/paths.ts';
import { isRoomName } from '../record/layout.ts';
import { readCursor } from './cursor.ts';
import { messageById } from './log.ts';

export type Delivery = 'saved' | 'lead_told' | 'lead_read' | 'error' | 'unknown';
export type Receipt = { id: string; delivery: Delivery; at: string | null };

export function receiptId(room: string, message: { id: number }): string {
  return `${room}.${message.id}`;
}

/**
 * How far a message has got with its addressee, who is nearly always the lead.
 * @param isUnreachable Whether messages cannot reach that member now.
 */
export function receiptFor(
  paths: Paths,
  id: string,
  isUnreachable: (room: string, member: string) => boolean = () => false,
): Receipt {
  const [, room = '', number] = /^(.*)\.(\d+)$/.exec(id) ?? [];
  const message = isRoomName(room) ? messageById(paths, room, Number(number)) : undefined;
  if (!message) return { id, delivery: 'unknown', at: null };

  // An answer to a prompt is logged only once its agent has taken it.
  if (message.event === 'prompt') return { id, delivery: 'lead_read', at: message.at };

  const member = message.to === 'all' ? 'lead' : message.to;
  const cursor = readCursor(paths, room, member);
  if (cursor?.readAt && cursor.read.id >= message.id) {
    return { id, delivery: 'lead_read', at: cursor.readAt };
  }
  if (cursor?.toldAt && cursor.told.id >= message.id) {
    return { id, delivery: 'lead_told', at: cursor.toldAt };
  }
  return { id, delivery: isUnreachable(room, member) ? 'error' : 'saved', at: message.at };
}
