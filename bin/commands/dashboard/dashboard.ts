import { runDashboard } from '../../../tui/run.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Everything that needs you, and what every agent is doing (plain `rooms` opens it)',
  details: 'Press ? in it for the keys. Quitting leaves every agent running.',
  args: [],
  examples: ['rooms', 'rooms dashboard'],
  async run(context) {
    await runDashboard(context);
    return undefined;
  },
});
