import type { Duty } from '../duty.ts';

export function notifyDuties(): Duty[] {
  return [];
}
