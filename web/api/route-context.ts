// What the routes share.
import * as z from 'zod/mini';
import { RoomsError, refuse } from '../../src/base/errors.ts';
import { OWNER } from '../../src/change/actor.ts';
import { type Context, contextFor } from '../../src/change/context.ts';
import type { Home } from '../../src/record/home.ts';
import { requireRoom } from '../../src/room/load.ts';
import type { LiveSnapshot } from '../../src/snapshot/live.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';

export type RouteContext = { home: Home; live: LiveSnapshot };

/** Part of every write's body. Writes with the same `client_id` are applied once. */
export const clientIdField = { client_id: z.optional(z.string().check(z.maxLength(200))) };

/** Whoever is let in acts as the owner. */
export function asOwner({ home }: RouteContext, path?: string, clientId?: string): Context {
  return contextFor(home, OWNER, {
    cwd: home.root,
    requestId: clientId ? `${path} ${clientId}` : undefined,
  });
}

/** Waits until the snapshot shows what a write did, so that the caller's next read does too. */
export async function refreshAfter<Result>(
  { live }: RouteContext,
  room: string,
  write: Promise<Result>,
): Promise<Result> {
  const result = await write.catch(async (error) => {
    // Such a refusal may have replaced the card, or handed it to the lead.
    if (error instanceof RoomsError && error.kind === 'changed') await live.refresh(room);
    throw error;
  });
  await live.refresh(room);
  return result;
}

export async function viewNamed({ home, live }: RouteContext, name: string): Promise<RoomView> {
  const find = () => live.current.rooms.find(({ room }) => room.name === name);
  if (!find()) await requireRoom(home, name).then(() => live.refresh(name));
  return find() ?? refuse(`No room "${name}".`, 'not_found');
}
