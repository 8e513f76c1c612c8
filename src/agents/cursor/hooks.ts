// Cursor's hooks, as cursor.com/docs/hooks describes them, translated to actions and back.

import { clientEnded, clientPaused, clientStarted } from '../../hooks/clients.ts';
import { toolsFinished, turnEnded } from '../../hooks/turn.ts';
import type { Handler } from '../claude/hooks.ts';
import { asPrompt } from '../common/prompts.ts';

type CursorInput = { workspace_roots?: string[]; status?: 'completed' | 'aborted' | 'error' };

// No process is given: Cursor does not say which one runs a hook, and one holds many conversations.
export const CURSOR_EVENTS: Record<string, Handler> = {
  async start({ input, caller: { conversation }, call }) {
    const cwd = (input as CursorInput).workspace_roots?.[0];
    const { text } = await call(clientStarted, {
      conversation,
      backend: 'cursor',
      source: 'startup',
      cwd,
    });
    // Cursor tells neither an MCP server nor a command which conversation is calling.
    const introduction =
      `[rooms] If you use a rooms tool, pass conversation: "${conversation}". ` +
      `If you run a rooms command, set CLAUDE_ROOMS_SESSION=${conversation}.`;
    return { additional_context: [introduction, text].filter(Boolean).join('\n\n') };
  },

  async tools({ caller: { conversation }, call }) {
    const { text } = await call(toolsFinished, { conversation, calls: [] });
    return { additional_context: text };
  },

  async stop({ input, caller: { conversation }, call }) {
    const { status = 'completed' } = input as CursorInput;
    // After the user's stop or an error, messages wait for the next turn.
    const { text } = await call(status === 'completed' ? turnEnded : clientPaused, {
      conversation,
    });
    return { followup_message: text && asPrompt(text) };
  },

  async end({ caller: { conversation }, call }) {
    await call(clientEnded, { conversation });
    return {};
  },
};
