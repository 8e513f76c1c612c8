import { startChat } from '../../../src/actions/sessions/chat.ts';
import { requireRoom } from '../../../src/room/load.ts';
import { defineCommand } from '../../cli/command.ts';
import { describeStart } from './present.ts';
import { requireTerminal, sitIn } from './sit-in.ts';

export default defineCommand({
  summary: 'Talk to the lead, starting or resuming it first if need be',
  args: ['room'],
  details:
    'Ctrl+Q comes back, and leaves the lead running. Typing "D05 b" there answers card D05. In a job made by `rooms do --chat`, you talk to its worker.',
  examples: ['rooms chat export'],
  async run(context, { room }) {
    await requireRoom(context.home, room);
    requireTerminal(`\`rooms spawn ${room} --lead\` and \`rooms tell\``);
    const started = await startChat(context, { room });
    if (started.outcome !== 'running') context.progress(describeStart(started));
    await sitIn(context, room, started.member);
    return undefined;
  },
});
