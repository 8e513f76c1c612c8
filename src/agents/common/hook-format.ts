// The hook JSON that Claude Code defines, and that Codex has adopted.
import type { Handlers, Told } from './hooks.ts';
import { callId, cardFor, decisionFor, type PermissionRequest } from './permission.ts';

export type HookInput = PermissionRequest & {
  hook_event_name: string;
  session_id: string;
  transcript_path?: string;
  /** Set when the hook fires inside a subagent. */
  agent_id?: string;
  source?: string;
  prompt?: string;
  last_assistant_message?: string;
};

export function reply(input: HookInput, fields: object): object {
  return { hookSpecificOutput: { hookEventName: input.hook_event_name, ...fields } };
}

export function asContext(input: HookInput, { text }: Told): object | undefined {
  return text ? reply(input, { additionalContext: text }) : undefined;
}

/** `allowsSession` is false for a program that can only allow one call at a time. */
export async function askPermission(
  input: HookInput,
  rooms: Handlers,
  { allowsSession }: { allowsSession: boolean },
): Promise<object | undefined> {
  const answer = await rooms.askOwner({
    ...cardFor(input, allowsSession),
    call: callId(input),
    inSubagent: input.agent_id !== undefined,
  });
  return answer && reply(input, { decision: decisionFor(input, answer) });
}

export function withoutToolOutput(input: HookInput): object {
  const unlessOutput = (key: string, value: unknown) =>
    key === 'tool_response' ? undefined : value;
  return JSON.parse(JSON.stringify(input, unlessOutput));
}
