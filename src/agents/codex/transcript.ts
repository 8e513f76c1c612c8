// What Codex's own transcript says. No hook reports its tokens, or a turn that failed.

import { fstatSync, readSync } from 'node:fs';
import type { Target } from '../../../tmux/target.ts';
import type { Price } from '../../base/config.ts';
import { ifExists, withFile } from '../../base/files.ts';
import { ownValue } from '../../base/own-value.ts';
import type { FailureKind } from '../../room/activity.ts';
import type { Report, Utterance } from '../common/adapter.ts';
import { doingPhrase, usingPhrase } from '../common/doing.ts';
import { fieldsIn } from '../common/json.ts';
import { namesUnknownModel } from '../common/unknown-model.ts';

type Tokens = { input_tokens: number; cached_input_tokens: number; output_tokens: number };
export type TokenCount = {
  total_token_usage: Tokens;
  last_token_usage: Tokens;
  model_context_window?: number;
};
type Payload = {
  type?: string;
  role?: string;
  name?: string;
  arguments?: string;
  /** What a tool that takes plain text, such as `apply_patch`, was given. */
  input?: string;
  content?: { text?: string }[];
  error?: { message?: string; codex_error_info?: unknown };
  info?: TokenCount;
};
type Line = { timestamp?: string; type?: string; payload?: Payload };

const TAIL_BYTES = 128 * 1024;

/** A stand-in for a model that has no entry under `prices` in the config. */
const USUAL_PRICE: Price = { input: 1.25, cached: 0.125, output: 10 };

const FAILURES: Record<string, FailureKind> = {
  usage_limit_exceeded: 'usage_limit',
  unauthorized: 'login',
};

const parse = fieldsIn<Line>;

const TURN_EVENTS = ['task_started', 'task_complete', 'turn_aborted'];

/** Only the end, so that the cost does not grow with the conversation. */
export function tailOf(transcript: string): string {
  const tail = ifExists(() =>
    withFile(transcript, 'r', undefined, (file) => {
      const { size } = fstatSync(file);
      const bytes = Buffer.alloc(Math.min(size, TAIL_BYTES));
      readSync(file, bytes, 0, bytes.length, size - bytes.length);
      return bytes.toString();
    }),
  );
  return tail ?? '';
}

/** The lines that `reportIn` needs, from a transcript on another machine. */
export async function turnLinesOn(target: Target, transcript: string): Promise<string> {
  const script = `tail -c ${TAIL_BYTES} "$0" | grep -aE '"type":"(${TURN_EVENTS.join('|')})"'`;
  return (await target.run(['sh', '-c', script, transcript])).stdout;
}

function lastEvent(lines: string, isWanted: (payload: Payload) => unknown): Line | undefined {
  return lines
    .split('\n')
    .filter((line) => line.includes('"event_msg"'))
    .map(parse)
    .findLast(({ type, payload }) => type === 'event_msg' && payload && isWanted(payload));
}

export function tokenCountOf(transcript: string): TokenCount | undefined {
  const isCount = ({ type, info }: Payload) => type === 'token_count' && info;
  return lastEvent(tailOf(transcript), isCount)?.payload?.info;
}

export function usageFrom(
  count: TokenCount,
  price: Price = USUAL_PRICE,
): { costUsd: number; contextPercent?: number } {
  const {
    input_tokens: input,
    cached_input_tokens: cached,
    output_tokens: output,
  } = count.total_token_usage;
  const { model_context_window: window, last_token_usage: last } = count;
  const perMillion =
    (input - cached) * price.input + cached * (price.cached ?? price.input) + output * price.output;
  return {
    costUsd: perMillion / 1e6,
    contextPercent: window ? Math.round((100 * last.input_tokens) / window) : undefined,
  };
}

export function reportIn(lines: string): Report | undefined {
  const { timestamp = '', payload } =
    lastEvent(lines, ({ type = '' }) => TURN_EVENTS.includes(type)) ?? {};
  if (!payload) return undefined;
  const { type, error } = payload;
  const other = namesUnknownModel(error?.message) ? 'model' : 'api_error';
  const failure = error && (ownValue(FAILURES, String(error.codex_error_info)) ?? other);
  return { status: type === 'task_started' ? 'busy' : 'idle', at: Date.parse(timestamp), failure };
}

export function utterances(line: string): Utterance[] {
  if (!line.includes('"response_item"')) return [];
  const { type, timestamp = '', payload } = parse(line);
  if (type !== 'response_item' || !payload) return [];
  const at = Date.parse(timestamp) || 0;
  if (String(payload.type).endsWith('_call')) {
    const { cmd = '' } = fieldsIn<{ cmd: string }>(payload.arguments ?? '');
    const tool = String(payload.name ?? payload.type);
    const doing = doingOf(tool, String(cmd), String(payload.input ?? cmd));
    return [{ at, kind: 'tool', text: `${tool} ${cmd}`.trim(), doing }];
  }
  const parts = Array.isArray(payload.content) ? payload.content : [];
  return parts.flatMap((part): Utterance[] => {
    const text = part?.text;
    if (typeof text !== 'string') return [];
    if (payload.role === 'assistant') return [{ at, kind: 'text', text }];
    // Codex stores what it adds itself as markup, and nobody typed that.
    return payload.role === 'user' && !/^(<|# AGENTS\.md)/.test(text)
      ? [{ at, kind: 'prompt', text }]
      : [];
  });
}

/** A patch may come as a tool of its own, or inside a command. */
function doingOf(tool: string, command: string, patch: string): string {
  const isPatch = tool === 'apply_patch' || command.startsWith('apply_patch');
  if (!isPatch) return command ? doingPhrase('Running', command) : usingPhrase(tool);
  const files = patch.matchAll(/^\*{3} (?:Add|Update|Delete) File: (.+)$/gm);
  return doingPhrase('Editing', Array.from(files, ([, path]) => path).join(', '));
}
