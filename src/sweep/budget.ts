import { watchBudget } from '../project/budget.ts';
import type { Duty } from './duty.ts';
import { jobsDuty } from './jobs.ts';
import { radarDuty } from './radar.ts';

const budgetDuty: Duty = {
  name: 'watching budgets',
  async run({ context, snapshot }) {
    for (const { room } of snapshot.rooms) {
      if (!room.brief.closed) await watchBudget(context, room);
    }
    return undefined;
  },
};

export function teamDuties(): Duty[] {
  return [budgetDuty, radarDuty(), jobsDuty()];
}
