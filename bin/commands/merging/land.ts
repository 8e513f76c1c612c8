import { proposeLanding } from '../../../src/actions/merging/land.ts';
import { defineCommand } from '../../cli/command.ts';
import { reportOutcomes } from './outcomes.ts';

export default defineCommand({
  summary: proposeLanding.summary,
  args: ['room'],
  details: "Only the owner's yes on that card moves the base branch.",
  flags: {
    summary: { value: 'text', help: 'what changes and why, in up to 1,000 characters' },
    undo: { help: "ask whether to back the room's last landing out, even if it is closed" },
  },
  examples: [
    'rooms land export --summary "Orders can be exported as JSON lines."',
    'rooms land export --undo',
  ],
  run: async (context, args, { summary, undo }) =>
    reportOutcomes(context, await proposeLanding(context, { ...args, summary, undo })),
});
