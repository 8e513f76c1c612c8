import { reviewPrd } from '../../../src/actions/cards/prd.ts';
import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Put the PRD to the owner',
  details:
    'It must have at most 120 lines, a signed Lead: line, and a record named in each open question.',
  args: ['room', 'review'],
  examples: ['rooms prd export review'],
  async run(context, { room, review }) {
    if (review !== 'review') refuse(`Usage: rooms prd ${room} review`, 'usage');
    const card = await reviewPrd(context, { room });
    return { json: card, text: `${card.id}: the PRD is in the owner's inbox` };
  },
});
