// Translates Claude Code's hooks, which plugin/hooks/hooks.json registers.
import type { FailureKind } from '../../room/activity.ts';
import {
  asContext,
  askPermission,
  type HookInput,
  reply,
  withoutToolOutput,
} from '../common/hook-format.ts';
import type { Hooks } from '../common/hooks.ts';
import { callId, gistOf, type ToolCall } from '../common/permission.ts';
import { onlyCommand } from '../common/shell.ts';
import { namesUnknownModel } from '../common/unknown-model.ts';
import { readStatus, usageIn, usersOwnLine } from './status-line.ts';

type Input = HookInput & {
  reason?: string;
  error?: string;
  tool_calls?: ToolCall[];
  background_tasks?: unknown[];
};

const FAILURES = new Map<string, FailureKind>([
  ['rate_limit', 'usage_limit'],
  ['billing_error', 'billing'],
  ['authentication_failed', 'login'],
  ['model_not_found', 'model'],
]);

/**
 * The verb of a lone rooms command whose text spans lines. Claude Code asks about one in spite of
 * its rule when the text holds JSON or a markdown heading, although the shell expands none of it.
 */
function verbWithText({ tool_name, tool_input }: ToolCall): string | undefined {
  const { command, dangerouslyDisableSandbox } = tool_input;
  if (tool_name !== 'Bash' || typeof command !== 'string' || dangerouslyDisableSandbox)
    return undefined;
  if (!command.trim().includes('\n')) return undefined;
  return /^rooms ([a-z]+) /.exec(onlyCommand(command) ?? '')?.[1];
}

export const hooks: Hooks<Input> = {
  conversationField: 'session_id',
  namesProcess: true,
  statusLine: { read: readStatus, usersOwn: usersOwnLine },

  events: {
    async start(input, rooms) {
      const { source = 'startup', cwd, transcript_path: transcript } = input;
      const { bell, text } = await rooms.started({ source, cwd, transcript });
      return reply(input, { watchPaths: [bell], additionalContext: text });
    },

    prompt: async (input, rooms) => asContext(input, await rooms.prompted(input.prompt ?? '')),

    async tools(input, rooms) {
      const calls = (input.tool_calls ?? [input]).map(callId);
      const inSubagent = input.agent_id !== undefined;
      return asContext(input, await rooms.toolsFinished({ calls, inSubagent }));
    },

    async stop(input, rooms) {
      const lastReply = input.last_assistant_message ?? undefined;
      const hasBackgroundWork = (input.background_tasks ?? []).length > 0;
      return asContext(input, await rooms.turnEnded({ lastReply, hasBackgroundWork }));
    },

    async failure({ error = 'unknown', agent_id, last_assistant_message: text }, rooms) {
      const kind = FAILURES.get(error) ?? (namesUnknownModel(text) ? 'model' : undefined);
      if (!agent_id) await rooms.turnFailed(kind ? { kind } : { kind: 'api_error', code: error });
      return undefined;
    },

    async 'manual-mode'(_input, rooms) {
      await rooms.autoModeOff();
      return undefined;
    },

    async denied({ tool_name, tool_input, reason }, rooms) {
      await rooms.callBlocked({ title: `${tool_name} ${gistOf(tool_input)}`.trim(), reason });
      return undefined;
    },

    async end({ reason }, rooms) {
      await rooms.ended(reason === 'prompt_input_exit' || reason === 'logout');
      return undefined;
    },

    bell: (_input, rooms) => rooms.bellRang(),

    async permission(input, rooms) {
      const verb = verbWithText(input);
      if (!verb || !rooms.isUnprompted(verb))
        return askPermission(input, rooms, { allowsSession: true });
      // Handing the input back has it checked against the user's `deny` and `ask` rules again.
      return reply(input, { decision: { behavior: 'allow', updatedInput: input.tool_input } });
    },

    /** A scheduled prompt, or a message to another session, arrives as if it had been typed. */
    async 'self-prompt'(input, rooms) {
      const texts = Object.values(input.tool_input).filter((value) => typeof value === 'string');
      if (!texts.some(rooms.looksLikeAnswer)) return undefined;
      const permissionDecisionReason =
        "That text would pass for the owner's answer to a card. Reword it.";
      return reply(input, { permissionDecision: 'deny', permissionDecisionReason });
    },

    'status-line': (input, rooms) => rooms.statusLine(usageIn(input)),
  },

  remote: {
    delivering: ['start', 'tools', 'stop', 'bell'],
    transcriptField: 'transcript_path',
    // A remote member answers no card, so the host has no use for what was typed.
    toHost: (event, input) =>
      withoutToolOutput(event === 'prompt' ? { ...input, prompt: '' } : input),
    withBell(output, bell) {
      const told = JSON.parse(output || '{}').hookSpecificOutput;
      const hookSpecificOutput = { ...told, hookEventName: 'SessionStart', watchPaths: [bell] };
      return JSON.stringify({ hookSpecificOutput });
    },
    startsAnew: ({ reason }) => reason === 'clear',
  },
};
