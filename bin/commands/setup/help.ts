import { defineCommand } from '../../cli/command.ts';
import { helpFor, overview } from '../../cli/help.ts';

export default defineCommand({
  summary: 'List the commands, or explain one',
  args: ['command?'],
  examples: ['rooms help ask'],
  standalone: true,
  async run({ home }, { command }, _flags, { loadCommand, loadGroups }) {
    if (!command) return { text: overview(await loadGroups()) };
    return { text: await helpFor(command, await loadCommand(command), async () => home) };
  },
});
