import { resumeRoom } from '../../../src/actions/rooms/close.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Carry on with a paused room',
  details: 'You get at least 30 more minutes to stop any call that is going ahead.',
  args: ['room'],
  examples: ['rooms resume export'],
  async run(context, { room }) {
    const result = await resumeRoom(context, { room });
    return { json: result, text: `${room}: ${result.changed ? 'resumed' : 'was not paused'}` };
  },
});
