import { logLine } from '../../../src/actions/items/log.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: "Add a line to an item's log",
  details: 'ROOMS_AS names the author.',
  args: ['room', 'id', 'text'],
  examples: ['rooms log export T02 "the writer streams now; tests next"'],
  async run(context, args) {
    const item = await logLine(context, args);
    return { json: item, text: `${item.id}: logged` };
  },
});
