import type { Duty } from '../duty.ts';

export function talkDuties(): Duty[] {
  return [];
}
