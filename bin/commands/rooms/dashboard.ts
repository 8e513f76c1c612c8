import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Everything that needs you, and what every agent is doing (plain `rooms` opens it)',
  details: 'Press ? in it for the keys. Quitting leaves every agent running.',
  args: [],
  examples: ['rooms', 'rooms dashboard'],
  async run(context) {
    const { runDashboard } = await import('../../../tui/run.ts');
    await runDashboard(context);
    return undefined;
  },
});
