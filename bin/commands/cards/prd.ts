import { reviewPrd } from '../../../src/actions/cards/prd.ts';
import { startPrd } from '../../../src/actions/cards/start-prd.ts';
import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Start a PRD, or put it to the owner',
  details:
    '`new` starts one in any room, and no more building starts until it is agreed. ' +
    'For `review` it must have at most 120 lines, a signed Lead: line, and a record named in each open question.',
  args: ['room', 'step?'],
  examples: ['rooms prd export new', 'rooms prd export review'],
  async run(context, { room, step = 'new' }) {
    if (step === 'new') {
      const prd = await startPrd(context, { room });
      const next = `Fill it in with \`rooms edit ${room} PRD\`, then run \`rooms prd ${room} review\`.`;
      return {
        json: prd,
        text: `${prd.path}\nNo more building starts until it is agreed. ${next}`,
      };
    }
    if (step !== 'review') refuse(`Usage: rooms prd ${room} new|review`, 'usage');
    const card = await reviewPrd(context, { room });
    return { json: card, text: `${card.id}: the PRD is in the owner's inbox` };
  },
});
