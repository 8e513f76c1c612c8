// Counts that only Claude Code's transcripts have: requests, and the commands that rooms refused.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsIn } from '../../src/agents/common/json.ts';
import { type Content, textOf } from '../support/model-wire.ts';

type Block = {
  type: string;
  id?: string;
  name?: string;
  input?: { command?: string };
  tool_use_id?: string;
  is_error?: boolean;
  content?: Content;
};
type Message = { id?: string; role: string; model?: string; content: string | Block[] };

export type Transcript = { conversation: string; requests: number; refusals: string[] };

/** A subagent's transcript counts under the conversation that started it. */
export function readTranscripts(configFolder: string): Transcript[] {
  const folder = join(configFolder, 'projects');
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.jsonl'))
    .map((file) => {
      const lines = readFileSync(join(folder, file), 'utf8').split('\n');
      const messages = lines.flatMap((line) => fieldsIn<{ message: Message }>(line).message ?? []);
      const conversation = file.split(/[/.]/)[1] ?? '';
      return { conversation, requests: countRequests(messages), refusals: refusalsIn(messages) };
    });
}

/** A reply takes a line for each of its blocks. Claude Code writes `<synthetic>` ones itself. */
function countRequests(messages: Message[]): number {
  const replies = messages.filter(
    (each) => each.role === 'assistant' && each.model !== '<synthetic>',
  );
  return new Set(replies.map(({ id }) => id)).size;
}

/** Goes by rooms' error line, since the exit code is only that of the last command in a call. */
function refusalsIn(messages: Message[]): string[] {
  const blocks = messages.flatMap(({ content }) => (typeof content === 'string' ? [] : content));
  return blocks.flatMap(({ type, tool_use_id, is_error, content }) => {
    if (type !== 'tool_result') return [];
    const { name = '' } = blocks.find(({ id }) => id === tool_use_id) ?? {};
    if (name === 'Bash') return textOf(content).match(/(?<=^rooms: ).*/gm) ?? [];
    return is_error && /^mcp__.*rooms/.test(name) ? [textOf(content)] : [];
  });
}
