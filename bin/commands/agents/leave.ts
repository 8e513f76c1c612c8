import { leaveRoom } from '../../../src/actions/agents/guests.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Stop being a guest of a room',
  args: ['room'],
  flags: { as: { value: 'name', help: 'the guest to remove, for the owner or the lead' } },
  examples: ['rooms leave export', 'rooms leave export --as frontend'],
  async run(context, { room }, { as }) {
    const left = await leaveRoom(context, { room, as });
    return { json: left, text: `${left.member} has left ${room}.` };
  },
});
