import { readFileSync } from 'node:fs';
import { ifExists } from '../../base/files.ts';
import type { Conversation, Utterance } from '../common/adapter.ts';
import { fieldsIn } from '../common/json.ts';
import { gistOf } from '../common/permission.ts';

type Block = { type: string; text?: string; name?: string; input?: Record<string, unknown> };
type Line = {
  type?: string;
  timestamp?: string;
  isMeta?: boolean;
  totalCostUSD?: number;
  content?: string;
  message?: { content?: string | Block[] };
};

const parse = fieldsIn<Line>;

export function utterances(text: string): Utterance[] {
  const { type, timestamp = '', isMeta, message } = parse(text);
  if (isMeta || (type !== 'user' && type !== 'assistant')) return [];
  const at = Date.parse(timestamp) || 0;
  const content = message?.content ?? [];
  const blocks: Block[] = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
  return blocks.flatMap(({ type: kind, text = '', name = '', input = {} }): Utterance[] => {
    if (kind === 'tool_use') return [{ at, kind: 'tool', text: `${name} ${gistOf(input)}`.trim() }];
    if (kind !== 'text') return [];
    if (type === 'assistant') return [{ at, kind: 'text', text }];
    // Wake-ups and slash commands are stored as markup, and nobody typed that.
    return text.startsWith('<') ? [] : [{ at, kind: 'prompt', text }];
  });
}

function linesOfType({ transcript }: Conversation, type: string): Line[] {
  const lines = ifExists(() => transcript && readFileSync(transcript, 'utf8'))?.split('\n') ?? [];
  return lines.filter((line) => line.startsWith(`{"type":"${type}"`)).map(parse);
}

/** A turn with no terminal has no status line, and its cost is known only once it has ended. */
export function finalCost(conversation: Conversation): number | undefined {
  return linesOfType(conversation, 'cost-state').at(-1)?.totalCostUSD;
}

export function wasQueued(conversation: Conversation, prompt: string): boolean {
  return linesOfType(conversation, 'queue-operation').some(
    ({ content }) => content?.trim() === prompt.trim(),
  );
}
