import { startLead } from '../../../src/actions/sessions/lead.ts';
import { requireRoom } from '../../../src/room/load.ts';
import { defineCommand } from '../../cli/command.ts';
import { describeStart } from './present.ts';
import { requireTerminal, sitIn } from './sit-in.ts';

export default defineCommand({
  summary: 'Talk to the lead, starting or resuming it first if need be',
  args: ['room'],
  details: 'Ctrl+Q comes back, and leaves the lead running. Typing "D05 b" there answers card D05.',
  examples: ['rooms chat export'],
  async run(context, { room }) {
    await requireRoom(context.home, room);
    requireTerminal(`\`rooms spawn ${room} --lead\` and \`rooms tell\``);
    const started = await startLead(context, { room });
    if (started.outcome !== 'running') context.progress(describeStart(started));
    await sitIn(context, room, 'lead');
    return undefined;
  },
});
