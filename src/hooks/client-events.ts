import type { Handler } from '../agents/claude/events.ts';
import { CODEX_EVENTS } from '../agents/codex/events.ts';
import { CURSOR_EVENTS } from '../agents/cursor/events.ts';

const CLIENTS: Record<string, Record<string, Handler>> = {
  codex: CODEX_EVENTS,
  cursor: CURSOR_EVENTS,
};

/** For an event such as `codex-stop`. */
export function clientHandler(name: string): Handler | undefined {
  const [client = '', event = ''] = name.split('-');
  return CLIENTS[client]?.[event];
}
