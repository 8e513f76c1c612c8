import type { Duty } from '../duty.ts';

export function sessionDuties(): Duty[] {
  return [];
}
