// Translates Codex's hooks, which hook-config.ts registers.
import { ownValue } from '../../base/own-value.ts';
import {
  asContext,
  askPermission,
  type HookInput,
  withoutToolOutput,
} from '../common/hook-format.ts';
import type { Handlers, HookEvent, Hooks } from '../common/hooks.ts';
import { callId } from '../common/permission.ts';
import { asPrompt } from '../common/prompts.ts';
import { type TokenCount, tokenCountOf, usageFrom } from './transcript.ts';

type Input = HookInput & {
  model?: string;
  /** Sent in place of a transcript that is on another machine. */
  token_count?: TokenCount;
};

/** Codex cuts a Stop hook's text at about 10,000 bytes. Longer messages come with the next turn. */
const STOP_TEXT_LENGTH = 3000;

const REPORTS_USAGE: HookEvent[] = ['stop', 'interrupt', 'end'];

function tokenCountIn({ transcript_path, token_count }: Input): TokenCount | undefined {
  return transcript_path ? tokenCountOf(transcript_path) : token_count;
}

async function reportUsage(input: Input, rooms: Handlers): Promise<void> {
  const count = tokenCountIn(input);
  if (!count) return;
  await rooms.usageReported(
    usageFrom(count, ownValue(rooms.home.config().prices, input.model ?? '')),
  );
}

export const hooks: Hooks<Input> = {
  conversationField: 'session_id',
  namesProcess: true,

  events: {
    async start(input, rooms) {
      const { source = 'startup', cwd } = input;
      const transcript = input.transcript_path ?? undefined;
      return asContext(input, await rooms.started({ source, cwd, transcript }));
    },

    async prompt(input, rooms) {
      if (input.agent_id) return undefined;
      const told = await rooms.promptedWithMessages(input.prompt ?? '');
      if (!told.isNeedless) return asContext(input, told);
      return { decision: 'block', reason: 'Its messages have arrived already.' };
    },

    async tools(input, rooms) {
      const step = { calls: [callId(input)], inSubagent: input.agent_id !== undefined };
      return asContext(input, await rooms.toolsFinished(step));
    },

    permission: (input, rooms) => askPermission(input, rooms, { allowsSession: false }),

    async stop(input, rooms) {
      await reportUsage(input, rooms);
      const lastReply = input.last_assistant_message ?? undefined;
      const { text } = await rooms.turnEnded({ lastReply, mostText: STOP_TEXT_LENGTH });
      return text && { decision: 'block', reason: asPrompt(text) };
    },

    async interrupt(input, rooms) {
      await rooms.turnInterrupted();
      await reportUsage(input, rooms);
      return undefined;
    },

    async end(input, rooms) {
      await reportUsage(input, rooms);
      await rooms.ended();
      return undefined;
    },
  },

  remote: {
    delivering: ['start', 'prompt', 'tools', 'stop'],
    transcriptField: 'transcript_path',
    // The host prices the tokens, but cannot read the transcript that counts them.
    toHost: (event, input) => ({
      ...withoutToolOutput(input),
      token_count: REPORTS_USAGE.includes(event) ? tokenCountIn(input) : undefined,
    }),
  },
};
