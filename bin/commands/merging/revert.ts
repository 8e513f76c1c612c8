import { revertMerge } from '../../../src/actions/merging/revert.ts';
import { defineCommand } from '../../cli/command.ts';
import { reportOutcomes } from './outcomes.ts';

export default defineCommand({
  summary: revertMerge.summary,
  args: ['room', 'id'],
  details: 'The gate has to pass without it. The item goes back to review.',
  examples: ['rooms revert export T02'],
  run: async (context, args) => reportOutcomes(context, [await revertMerge(context, args)]),
});
