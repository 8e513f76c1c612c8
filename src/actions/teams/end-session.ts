import type { Context } from '../context.ts';

export async function endSession(
  _context: Context,
  _room: string,
  _member: string,
): Promise<boolean> {
  return false;
}
