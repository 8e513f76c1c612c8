import { interrupt } from '../../../src/actions/sessions/interrupt.ts';
import { defineCommand } from '../../cli/command.ts';
import { stateReport } from './present.ts';

export default defineCommand({
  summary: "End a member's turn now, as Esc does",
  args: ['room', 'member'],
  examples: ['rooms interrupt export T02'],
  run: async (context, address) => stateReport(await interrupt(context, address)),
});
