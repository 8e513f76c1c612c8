import { needHelp } from '../../../src/actions/items/report.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Block an item and say what it needs',
  args: ['room', 'id', 'text'],
  flags: { needs: { value: 'id', help: 'the card or item that it waits for' } },
  examples: ['rooms need export T02 "Are amounts cents or decimals?"'],
  async run(context, args, { needs }) {
    const item = await needHelp(context, { ...args, needs });
    return { json: item, text: `${item.id}: blocked. End your turn: the answer will wake you` };
  },
});
