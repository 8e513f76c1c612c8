// The broker's copy of a room's log.
import * as z from 'zod/mini';

export const entrySchema = z.object({
  /** The members whose bell this rings. */
  wakes: z.array(z.string()),
  /** The message's id. An entry without one only rings again. */
  id: z.optional(z.int()),
  /** The message, sealed with the room's key. One too large for the broker is asked of the host. */
  sealed: z.optional(z.string()),
});

export type Entry = z.infer<typeof entrySchema>;

export function feedOf(host: string, room: string): string {
  return `${host}-${room}`;
}
