// What Codex's own transcript says. No hook reports its tokens, or a turn that failed.

import { fstatSync, readSync } from 'node:fs';
import type { Price } from '../../base/config.ts';
import { ifExists, withFile } from '../../base/files.ts';
import type { Report, Utterance } from '../adapter.ts';
import { fieldsIn } from '../programs.ts';
import { API_ERROR } from '../state.ts';

type Tokens = { input_tokens: number; cached_input_tokens: number; output_tokens: number };
type Payload = {
  type?: string;
  role?: string;
  name?: string;
  arguments?: string;
  content?: { text?: string }[];
  error?: { message?: string; codex_error_info?: unknown };
  info?: { total_token_usage: Tokens; last_token_usage: Tokens; model_context_window?: number };
};
type Line = { timestamp?: string; type?: string; payload?: Payload };

const TAIL_BYTES = 128 * 1024;

/** A stand-in for a model that has no entry under `prices` in the config. */
export const USUAL_PRICE: Price = { input: 1.25, cached: 0.125, output: 10 };

const FAILURES: Record<string, string> = {
  usage_limit_exceeded: 'a usage limit',
  unauthorized: 'a login that failed',
};

const parse = fieldsIn<Line>;

/** Looks only at the end, so that the cost does not grow with the conversation. */
function lastEvent(transcript: string, isWanted: (payload: Payload) => unknown): Line | undefined {
  const tail = ifExists(() =>
    withFile(transcript, 'r', undefined, (file) => {
      const { size } = fstatSync(file);
      const bytes = Buffer.alloc(Math.min(size, TAIL_BYTES));
      readSync(file, bytes, 0, bytes.length, size - bytes.length);
      return bytes.toString();
    }),
  );
  return (tail ?? '')
    .split('\n')
    .filter((line) => line.includes('"event_msg"'))
    .map(parse)
    .findLast(({ type, payload }) => type === 'event_msg' && payload && isWanted(payload));
}

export function usageOf(
  transcript: string,
  price: Price = USUAL_PRICE,
): { costUsd: number; contextPercent?: number } | undefined {
  const info = lastEvent(transcript, (payload) => payload.type === 'token_count' && payload.info)
    ?.payload?.info;
  if (!info) return undefined;
  const {
    input_tokens: input,
    cached_input_tokens: cached,
    output_tokens: output,
  } = info.total_token_usage;
  const { model_context_window: window, last_token_usage: last } = info;
  const perMillion =
    (input - cached) * price.input + cached * (price.cached ?? price.input) + output * price.output;
  return {
    costUsd: perMillion / 1e6,
    contextPercent: window ? Math.round((100 * last.input_tokens) / window) : undefined,
  };
}

export function reportFrom(transcript: string): Report | undefined {
  const turnEvents = ['task_started', 'task_complete', 'turn_aborted'];
  const { timestamp = '', payload } =
    lastEvent(transcript, ({ type = '' }) => turnEvents.includes(type)) ?? {};
  if (!payload) return undefined;
  const { type, error } = payload;
  const failure = error && (FAILURES[String(error.codex_error_info)] ?? API_ERROR);
  return { status: type === 'task_started' ? 'busy' : 'idle', at: Date.parse(timestamp), failure };
}

export function utterances(line: string): Utterance[] {
  const { type, timestamp = '', payload = {} } = parse(line);
  if (type !== 'response_item') return [];
  const at = Date.parse(timestamp) || 0;
  if (payload.type?.endsWith('_call')) {
    const { cmd = '' } = fieldsIn<{ cmd: string }>(payload.arguments ?? '');
    return [{ at, kind: 'tool', text: `${payload.name ?? payload.type} ${cmd}`.trim() }];
  }
  return (payload.content ?? []).flatMap(({ text = '' }): Utterance[] => {
    if (payload.role === 'assistant') return [{ at, kind: 'text', text }];
    // Codex stores what it adds itself as markup, and nobody typed that.
    return payload.role === 'user' && !/^(<|# AGENTS\.md)/.test(text)
      ? [{ at, kind: 'prompt', text }]
      : [];
  });
}
