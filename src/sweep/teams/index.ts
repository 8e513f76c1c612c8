import type { Duty } from '../duty.ts';

export function teamDuties(): Duty[] {
  return [];
}
