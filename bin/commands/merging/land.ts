import { proposeLanding } from '../../../src/actions/merging/land.ts';
import { defineCommand } from '../../cli/command.ts';
import { reportOutcomes } from './outcomes.ts';

export default defineCommand({
  summary: proposeLanding.summary,
  args: ['room'],
  details: "Only the owner's yes on that card moves the base branch.",
  examples: ['rooms land export'],
  run: async (context, args) => reportOutcomes(context, await proposeLanding(context, args)),
});
