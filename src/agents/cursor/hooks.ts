// Translates Cursor's hooks, as cursor.com/docs/hooks describes them.
import type { Hooks } from '../common/hooks.ts';
import { asPrompt } from '../common/prompts.ts';

type Input = {
  conversation_id: string;
  workspace_roots?: string[];
  status?: 'completed' | 'aborted' | 'error';
};

export const hooks: Hooks<Input> = {
  conversationField: 'conversation_id',
  namesProcess: false,
  remote: undefined,

  events: {
    async start({ conversation_id: id, workspace_roots }, rooms) {
      const { text } = await rooms.started({ source: 'startup', cwd: workspace_roots?.[0] });
      // Cursor tells neither an MCP server nor a command which conversation is calling.
      const introduction =
        `[rooms] If you use a rooms tool, pass conversation: "${id}". ` +
        `If you run a rooms command, set CLAUDE_ROOMS_SESSION=${id}.`;
      return { additional_context: [introduction, text].filter(Boolean).join('\n\n') };
    },

    async tools(_input, rooms) {
      // Cursor may drop this hook's context, and a message given here would count as read.
      await rooms.toolsFinished({ calls: [], takesNoText: true });
      return {};
    },

    async stop({ status = 'completed' }, rooms) {
      // After the user's stop or an error, messages wait for the next turn.
      if (status !== 'completed') {
        await rooms.turnInterrupted();
        return {};
      }
      const { text } = await rooms.turnEnded({});
      return { followup_message: text && asPrompt(text) };
    },

    async end(_input, rooms) {
      await rooms.ended();
      return {};
    },
  },
};
