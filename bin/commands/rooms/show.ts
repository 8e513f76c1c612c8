import { showRecord } from '../../../src/actions/rooms/show.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Print one record',
  details: "The id is an item's, a card's, a prompt's or a refinement's, or BRIEF, NOW or PRD.",
  args: ['room', 'id'],
  examples: ['rooms show export D02'],
  run: (context, args) => showRecord(context, args),
});
