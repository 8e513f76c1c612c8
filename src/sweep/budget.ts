import { watchBudget } from '../project/budget.ts';
import type { RoomDuty } from './duty.ts';

export const budgetDuty: RoomDuty = {
  name: 'watching budgets',
  async run({ context, view: { room } }) {
    if (!room.brief.closed) await watchBudget(context, room);
    return undefined;
  },
};
