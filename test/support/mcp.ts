// The SDK's own client, connected to the real `rooms mcp`.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { ExecutionContext } from 'ava';
import { roomsCommand } from '../../src/base/install.ts';
import type { Sandbox } from './sandbox.ts';

export async function mcpClient(
  t: ExecutionContext,
  box: Sandbox,
  more: NodeJS.ProcessEnv = {},
  flags: string[] = [],
) {
  const [command, ...args] = roomsCommand('mcp', ...flags);
  const env = { ...box.env, ...more } as Record<string, string>;
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, env, cwd: box.cwd }));
  t.teardown(() => client.close());

  async function attempt(name: string, input: object, _meta?: Record<string, unknown>) {
    const { content, isError } = await client.callTool({ name, arguments: { ...input }, _meta });
    return { text: (content as { text: string }[])[0]?.text ?? '', isError };
  }
  return {
    client,
    /** The result of a call that must succeed. */
    async call(name: string, input: object = {}, meta?: Record<string, unknown>) {
      const { text, isError } = await attempt(name, input, meta);
      if (isError) throw new Error(`${name} failed: ${text}`);
      return JSON.parse(text);
    },
    /** The message of a call that must fail. */
    async refusal(name: string, input: object = {}) {
      const { text, isError } = await attempt(name, input);
      if (!isError) throw new Error(`${name} succeeded: ${text}`);
      return text;
    },
  };
}
