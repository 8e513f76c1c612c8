import type { Handler } from '../agents/claude/hooks.ts';
import { CODEX_EVENTS } from '../agents/codex/hooks.ts';
import { CURSOR_EVENTS } from '../agents/cursor/hooks.ts';

const CLIENTS: Record<string, Record<string, Handler>> = {
  codex: CODEX_EVENTS,
  cursor: CURSOR_EVENTS,
};

/** For an event such as `codex-stop`. */
export function clientHandler(name: string): Handler | undefined {
  const [client = '', event = ''] = name.split('-');
  return CLIENTS[client]?.[event];
}
