import type { Home } from '../record/home.ts';
import { type Actor, OWNER } from './actor.ts';

/** Works out who is calling. A caller inside an agent's conversation is never the owner. */
export async function identify({ env }: Home): Promise<Actor> {
  const conversation = env.CLAUDE_ROOMS_SESSION || env.CLAUDE_CODE_SESSION_ID;
  return conversation || env.CLAUDECODE ? { kind: 'outside', conversation } : OWNER;
}
