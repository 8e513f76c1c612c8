import { readFileSync } from 'node:fs';
import { ifExists } from '../../base/files.ts';
import { ownValue } from '../../base/own-value.ts';
import type { Conversation, Utterance } from '../common/adapter.ts';
import { doingPhrase, usingPhrase } from '../common/doing.ts';
import { fieldsIn } from '../common/json.ts';
import { gistOf } from '../common/permission.ts';

type Block = { type: string; text?: string; name?: string; input?: Record<string, unknown> };
type Line = {
  type?: string;
  timestamp?: string;
  cwd?: string;
  isMeta?: boolean;
  isSidechain?: boolean;
  isCompactSummary?: boolean;
  totalCostUSD?: number;
  content?: string;
  message?: { content?: string | Block[] };
};

const parse = fieldsIn<Line>;

const VERBS: Record<string, string> = {
  Bash: 'Running',
  Read: 'Reading',
  Edit: 'Editing',
  MultiEdit: 'Editing',
  Write: 'Writing',
  Grep: 'Searching for',
  Glob: 'Looking for',
  WebFetch: 'Fetching',
  WebSearch: 'Searching the web for',
  Agent: 'Delegating:',
  Task: 'Delegating:',
  TodoWrite: 'Planning',
  AskUserQuestion: 'Asking a question',
};

/** Most of a transcript is results and bookkeeping, which need not be parsed. */
const IS_SPOKEN = /"type":\s*"(?:user|assistant)"/;

export function utterances(line: string): Utterance[] {
  if (!IS_SPOKEN.test(line)) return [];
  const { type, timestamp = '', cwd, message, ...flags } = parse(line);
  const isAside = flags.isMeta || flags.isSidechain || flags.isCompactSummary;
  if (isAside || (type !== 'user' && type !== 'assistant')) return [];
  const at = Date.parse(timestamp) || 0;
  const content = message?.content;
  const blocks: Block[] = Array.isArray(content) ? content : [{ type: 'text', text: content }];
  return blocks.flatMap((block): Utterance[] => {
    const { type: kind, text, name = '', input }: Block = Object(block);
    if (kind === 'tool_use') {
      const doing = doingOf(String(name), Object(input), cwd);
      return [{ at, kind: 'tool', text: `${name} ${gistOf(Object(input))}`.trim(), doing }];
    }
    if (kind !== 'text' || typeof text !== 'string') return [];
    if (type === 'assistant') return [{ at, kind: 'text', text }];
    // Wake-ups and slash commands are stored as markup, and nobody typed that.
    return text.startsWith('<') ? [] : [{ at, kind: 'prompt', text }];
  });
}

function doingOf(tool: string, input: Record<string, unknown>, cwd?: string): string {
  const gist = typeof input.pattern === 'string' ? input.pattern : gistOf(input);
  const subject = cwd && gist.startsWith(`${cwd}/`) ? gist.slice(cwd.length + 1) : gist;
  const verb = ownValue(VERBS, tool);
  return verb ? doingPhrase(verb, subject) : usingPhrase(tool, subject);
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
