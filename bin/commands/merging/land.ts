import { proposeLanding } from '../../../src/actions/merging/land.ts';
import { defineCommand } from '../../cli/command.ts';
import { reportOutcomes } from './outcomes.ts';

export default defineCommand({
  summary: proposeLanding.summary,
  args: ['room'],
  details: "Only the owner's yes on that card moves the base branch.",
  flags: { summary: { value: 'text', help: 'what changes and why, in up to 1,000 characters' } },
  examples: ['rooms land export --summary "Orders can be exported as JSON lines."'],
  run: async (context, args, { summary }) =>
    reportOutcomes(context, await proposeLanding(context, { ...args, summary })),
});
