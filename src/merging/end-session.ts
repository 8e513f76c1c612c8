import { dismiss } from '../actions/sessions/stop.ts';
import type { Context } from '../change/context.ts';
import { readMember } from '../sessions/member.ts';

/** Ends a member's session at once, and says whether there may have been one. */
export async function endSession(context: Context, room: string, member: string): Promise<boolean> {
  if (!readMember(context.home, room, member)) return false;
  await dismiss(context, { room, member, now: true });
  return true;
}
