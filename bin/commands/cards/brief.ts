import { showBrief } from '../../../src/actions/cards/brief.ts';
import { printable } from '../../../src/base/text.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: showBrief.summary,
  details: 'A room with no PRD gives its brief.',
  args: ['room'],
  examples: ['rooms brief export'],
  async run(context, { room }) {
    const { json, text } = await showBrief(context, { room });
    return { json, text: printable(text) };
  },
});
