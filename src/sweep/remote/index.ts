import type { Duty } from '../duty.ts';

export function remoteDuties(): Duty[] {
  return [];
}
