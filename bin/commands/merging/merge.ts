import { mergeItems } from '../../../src/actions/merging/merge.ts';
import { defineCommand } from '../../cli/command.ts';
import { reportOutcomes } from './outcomes.ts';

export default defineCommand({
  summary: mergeItems.summary,
  args: ['room', 'ids...'],
  details:
    'One at a time. A conflict or a red gate leaves the branch as it was, sends the item back to its worker, and exits 1.',
  examples: ['rooms merge export T01 T02'],
  run: async (context, args) => reportOutcomes(context, await mergeItems(context, args)),
});
