import { syncRoom } from '../../../src/actions/merging/sync.ts';
import { defineCommand } from '../../cli/command.ts';
import { reportOutcomes } from './outcomes.ts';

export default defineCommand({
  summary: syncRoom.summary,
  args: ['room'],
  details: 'A conflict or a red gate leaves the branch as it was, and exits 1.',
  examples: ['rooms sync export'],
  run: async (context, args) => reportOutcomes(context, await syncRoom(context, args)),
});
