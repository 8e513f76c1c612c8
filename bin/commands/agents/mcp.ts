import { upgradeState } from '../../../src/state/version.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Run the MCP server on standard input and output',
  details: 'An agent program starts it. `rooms connect` registers it with one.',
  args: [],
  flags: {
    'name-caller': {
      help: "tools take the conversation's id, for a client that does not send it",
    },
  },
  examples: ['rooms mcp'],
  standalone: true,
  async run({ home, cwd }, _args, flags) {
    upgradeState(home);
    const { serveOnStdio } = await import('../../../plugin/mcp/server.ts');
    await serveOnStdio({ home, cwd, asksForConversation: flags['name-caller'] });
    return undefined;
  },
});
