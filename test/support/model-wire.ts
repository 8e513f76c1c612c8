// The Anthropic Messages format, as far as Claude Code uses it.
import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';

export type Reply =
  { text: string } | { tool: string; input: object } | { status: number; error: string };

export const say = (text: string): Reply => ({ text });
export const tool = (name: string, input: object): Reply => ({ tool: name, input });
export const bash = (command: string): Reply => tool('Bash', { command });
/** An API error, such as `fail(429, 'rate_limit_error')`. */
export const fail = (status: number, error: string): Reply => ({ status, error });

export type ModelRequest = {
  model: string;
  effort?: string;
  system: string;
  tools: string[];
  /** The whole conversation, as text. */
  conversation: string;
  /** What follows the model's last reply: prompts, tool results and hook context. */
  news: string;
};

export type Content = string | { text?: string; content?: Content; input?: object }[];
type Body = {
  model: string;
  output_config?: { effort?: string };
  system?: Content;
  tools?: { name: string }[];
  messages: { role: string; content: Content }[];
};

export function textOf(content: Content = ''): string {
  if (typeof content === 'string') return content;
  return content
    .map(
      (block) => block.text ?? (block.input ? JSON.stringify(block.input) : textOf(block.content)),
    )
    .join('\n');
}

export function readRequest(body: unknown): ModelRequest {
  const { model, output_config, system, tools = [], messages } = body as Body;
  const texts = messages.map((message) => textOf(message.content));
  const lastReply = messages.findLastIndex((message) => message.role === 'assistant');
  return {
    model,
    effort: output_config?.effort,
    system: textOf(system),
    tools: tools.map(({ name }) => name),
    conversation: texts.join('\n'),
    news: texts.slice(lastReply + 1).join('\n'),
  };
}

export function writeReply(response: ServerResponse, { model }: ModelRequest, reply: Reply) {
  if ('status' in reply) {
    const error = { type: reply.error, message: `Scripted ${reply.error}` };
    response.writeHead(reply.status, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ type: 'error', error }));
    return;
  }
  const id = randomUUID().replaceAll('-', '');
  const [block, delta, stop_reason] =
    'tool' in reply
      ? [
          { type: 'tool_use', id: `toolu_${id}`, name: reply.tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(reply.input) },
          'tool_use',
        ]
      : [{ type: 'text', text: '' }, { type: 'text_delta', text: reply.text }, 'end_turn'];
  const usage = { input_tokens: 20_000, output_tokens: 500 };
  const message = {
    id: `msg_${id}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [],
    usage,
  };
  const events = [
    { type: 'message_start', message },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''),
  );
}
