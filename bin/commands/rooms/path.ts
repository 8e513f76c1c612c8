import { showPath } from '../../../src/actions/rooms/path.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: showPath.summary,
  args: ['room', 'item?'],
  details: "For a led room with no item named, it prints the repo's checkout.",
  examples: ['rooms path export T02'],
  async run(context, args) {
    const found = await showPath(context, args);
    return { text: found.path, json: found };
  },
});
