import { HOUR } from '../base/time.ts';
import type { Member } from '../sessions/member.ts';

const FIRST_WAIT_MS = 30_000;

/** When the next automatic try is due. The wait doubles until the member reads its messages. */
export function nextTryAt(retries: Member['retries']): number {
  if (!retries) return 0;
  return retries.at + Math.min(FIRST_WAIT_MS * 2 ** (retries.count - 1), 6 * HOUR);
}
