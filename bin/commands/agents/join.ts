import { joinRoom } from '../../../src/actions/agents/guests.ts';
import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Make this conversation a guest of a room',
  details:
    'A guest hears what is sent to it or to all, from now on, and stays a member when its ' +
    'conversation is resumed. Its client needs `rooms connect` first.',
  args: ['room'],
  flags: {
    as: { value: 'name', help: 'the name that others reach it by' },
    session: { value: 'id', help: "the conversation's id, when run outside it" },
  },
  examples: ['rooms join export --as frontend'],
  async run(context, { room }, { as, session }) {
    if (!as) refuse(`A guest needs a name: rooms join ${room} --as <name>.`, 'usage');
    const joined = await joinRoom(context, { room, as, session });
    const others = joined.others.length > 0 ? `Also here: ${joined.others.join(', ')}.` : '';
    const lines = [`You are "${joined.member}" in ${room}. ${others}`.trim(), joined.warning];
    return { json: joined, text: lines.filter(Boolean).join('\n') };
  },
});
