import { pauseRoom } from '../../../src/actions/rooms/close.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Start nothing new in a room',
  details: 'Its lead is told to wind down, and no default goes ahead.',
  args: ['room'],
  flags: { now: { help: 'also interrupt everyone' } },
  examples: ['rooms pause export'],
  async run(context, { room }, { now }) {
    const result = await pauseRoom(context, { room, now });
    return { json: result, text: `${room}: ${result.changed ? 'paused' : 'already paused'}` };
  },
});
