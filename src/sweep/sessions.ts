import { deliveryDuty } from './delivery.ts';
import type { Duty } from './duty.ts';
import { queueDuty } from './queue.ts';
import { stallDuty } from './stalls.ts';
import { watchDuty } from './watch.ts';

export function sessionDuties(): Duty[] {
  return [watchDuty, stallDuty, queueDuty, deliveryDuty];
}
