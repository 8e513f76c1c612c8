import { reopenRoom } from '../../../src/actions/rooms/close.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Open a closed room again',
  args: ['room'],
  flags: { beside: { help: 'even though the repo has another room' } },
  examples: ['rooms reopen export'],
  async run(context, { room }, { beside }) {
    const result = await reopenRoom(context, { room, beside });
    return { json: result, text: `${room}: ${result.changed ? 'reopened' : 'was not closed'}` };
  },
});
