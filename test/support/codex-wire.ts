// OpenAI's Responses format, as far as Codex uses it. It takes the same scripts as Claude's model.
import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { ModelRequest, Reply } from './model-wire.ts';

type Text = string | { text?: string }[];
type Item = { type: string; role?: string; content?: Text; output?: Text; arguments?: string };
type Body = {
  model: string;
  reasoning?: { effort?: string };
  tools?: { name?: string; type: string }[];
  input: Item[];
};

function textOf(item: Item): string {
  const text = item.content ?? item.output ?? item.arguments ?? '';
  return typeof text === 'string' ? text : text.map((part) => part.text ?? '').join('\n');
}

export function readRequest(body: unknown): ModelRequest {
  const { model, reasoning, tools = [], input } = body as Body;
  const texts = input.map(textOf);
  const lastReply = input.findLastIndex(
    ({ type, role }) => role === 'assistant' || type === 'function_call',
  );
  return {
    model,
    effort: reasoning?.effort,
    system: input
      .filter(({ role }) => role === 'developer')
      .map(textOf)
      .join('\n'),
    tools: tools.map(({ name, type }) => name ?? type),
    conversation: texts.join('\n'),
    news: texts.slice(lastReply + 1).join('\n'),
  };
}

function itemFor(reply: Exclude<Reply, { status: number }>, id: string) {
  if ('text' in reply) {
    return {
      type: 'message',
      id,
      role: 'assistant',
      content: [{ type: 'output_text', text: reply.text }],
    };
  }
  const [, namespace, name = reply.tool] = /^(mcp__\w+?)__(\w+)$/.exec(reply.tool) ?? [];
  const call =
    name === 'Bash'
      ? {
          name: 'exec_command',
          input: { cmd: (reply.input as { command: string }).command, yield_time_ms: 30_000 },
        }
      : { name, input: reply.input };
  return {
    type: 'function_call',
    call_id: id,
    namespace,
    name: call.name,
    arguments: JSON.stringify(call.input),
  };
}

export function writeReply(response: ServerResponse, reply: Reply) {
  if ('status' in reply) {
    response.writeHead(reply.status, { 'content-type': 'application/json' });
    response.end(
      JSON.stringify({ error: { type: reply.error, message: `Scripted ${reply.error}` } }),
    );
    return;
  }
  const id = randomUUID();
  const usage = {
    input_tokens: 20_000,
    input_tokens_details: { cached_tokens: 10_000 },
    output_tokens: 500,
    total_tokens: 20_500,
  };
  const events = [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item: itemFor(reply, `item_${id}`) },
    { type: 'response.completed', response: { id, usage } },
  ];
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  response.end(
    events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''),
  );
}
