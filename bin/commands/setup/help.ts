import { defineCommand } from '../../cli/command.ts';
import { helpFor, overview } from '../../cli/help.ts';
import { loadCommand } from '../table.ts';

export default defineCommand({
  summary: 'List the commands, or explain one',
  args: ['command?'],
  examples: ['rooms help ask'],
  standalone: true,
  async run(_context, { command }) {
    return { text: command ? helpFor(command, await loadCommand(command)) : await overview() };
  },
});
