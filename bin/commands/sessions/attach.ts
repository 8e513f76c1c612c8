import { defineCommand } from '../../cli/command.ts';
import { sitIn } from './sit-in.ts';

export default defineCommand({
  summary: "Sit in a member's session",
  args: ['room', 'member'],
  details: 'A member is lead, an item id or the name of a seat. Ctrl+Q comes back.',
  examples: ['rooms attach export T02'],
  async run(context, { room, member }) {
    await sitIn(context, room, member);
    return undefined;
  },
});
