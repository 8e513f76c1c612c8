import { closeRoom } from '../../../src/actions/rooms/close.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Close a room and stop its sessions',
  details: 'It refuses while items are open or merged work has not landed. It removes nothing.',
  args: ['room', 'outcome'],
  flags: { force: { help: 'close it all the same' } },
  examples: ['rooms close export "the --json flag is on main"'],
  async run(context, args, { force }) {
    const result = await closeRoom(context, { ...args, force });
    return {
      json: result,
      text: `${args.room}: closed. \`rooms prune ${args.room}\` lists its leftovers.`,
    };
  },
});
