import { withdrawCard } from '../../../src/actions/cards/discuss.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Take a card back',
  args: ['room', 'id', 'reason'],
  examples: ['rooms withdraw export D02 "the survey settled it"'],
  async run(context, args) {
    const card = await withdrawCard(context, args);
    return { json: card, text: `${card.id}: withdrawn` };
  },
});
