import { adoptLead } from '../../../src/actions/sessions/adopt.ts';
import { resolveRoom } from '../../../src/project/own-room.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: "Make this conversation a room's lead",
  args: ['room?'],
  flags: { session: { value: 'id', help: 'another conversation than this one' } },
  details: "With no room, it takes this repo's. The previous lead is told to hand over.",
  examples: ['rooms lead', 'rooms lead export'],
  async run(context, { room = '.' }, { session }) {
    const adoption = await adoptLead(context, {
      room: await resolveRoom(context, room),
      conversation: session,
    });
    if (adoption.warning) context.progress(`rooms: ${adoption.warning}`);
    const previous = adoption.previous ? `, in place of ${adoption.previous}` : '';
    return {
      text: `This conversation leads ${adoption.room}${previous}. Follow the rooms:lead skill.`,
      json: adoption,
    };
  },
});
