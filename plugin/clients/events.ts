import type { Handler } from '../hooks/events.ts';
import { CODEX_EVENTS } from './codex.ts';
import { CURSOR_EVENTS } from './cursor.ts';

const CLIENTS: Record<string, Record<string, Handler>> = {
  codex: CODEX_EVENTS,
  cursor: CURSOR_EVENTS,
};

/** For an event such as `codex-stop`. */
export function clientHandler(name: string): Handler | undefined {
  const [client = '', event = ''] = name.split('-');
  return CLIENTS[client]?.[event];
}
