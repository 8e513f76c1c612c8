import { showPath } from '../../../src/actions/rooms/path.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: showPath.summary,
  args: ['room', 'item?'],
  details:
    "For a land card, it makes and sets up a checkout of exactly what would land. For a led room with no item named, it prints the repo's checkout.",
  examples: ['rooms path export T02', 'rooms path export D04'],
  async run(context, args) {
    const found = await showPath(context, args);
    return { text: found.path, json: found };
  },
});
