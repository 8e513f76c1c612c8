// The one process that stays beside a remote agent. It reads the room's feed and rings the bell.
import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { RoomsError } from '../../base/errors.ts';
import { roomsCommand } from '../../base/install.ts';
import { isLocked, tryLock } from '../../base/locks.ts';
import { ring } from '../../messages/bell.ts';
import { HEARTBEAT_MS } from '../../sessions/liveness.ts';
import { entrySchema, feedOf } from '../protocol/feed.ts';
import { parsePacket } from '../protocol/packets.ts';
import { credentialsFrom, type Link, openLink } from './link.ts';
import { RemoteClientState } from './state.ts';

const LOOK_EVERY_MS = 1000;
const RETRY_MS = 3000;
const LOCK = 'listener.lock';

/** Every hook calls this, so a listener that has died is soon replaced. */
export function ensureListener(env: NodeJS.ProcessEnv, clientState: RemoteClientState): void {
  if (!clientState.agent() || clientState.read('revoked') || isLocked(clientState.file(LOCK)))
    return;
  const [program, ...args] = roomsCommand('remote', 'listen');
  spawn(program, args, { env, cwd: '/', detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}

/** Calls `onRing` whenever the feed has something for this member. */
export async function followRings(link: Link, onRing: (id?: number) => void): Promise<void> {
  const { host, id } = link.credentials;
  const { room, member } = await link.call({ kind: 'hello' });
  await link.transport.follow(feedOf(host, room), id, (text) => {
    const entry = parsePacket(entrySchema, text);
    if (entry?.wakes.includes(member)) onRing(entry.id);
  });
}

/** Runs for as long as the agent does, through any outage. */
export async function listen(env: NodeJS.ProcessEnv): Promise<void> {
  const clientState = new RemoteClientState(env, credentialsFrom(env).id);
  const release = tryLock(clientState.file(LOCK));
  if (!release) return;
  clientState.write('listener', String(process.pid));
  const leaving = new AbortController();
  const { signal } = leaving;
  const watch = setInterval(() => clientState.agent() || leaving.abort(), LOOK_EVERY_MS);
  const pause = (ms: number) => sleep(ms, undefined, { signal }).catch(() => {});

  while (!signal.aborted) {
    let link: Link | undefined;
    try {
      link = await openLink(env, { signal });
      await followRings(link, () => ring(clientState.bell));
      // Ring once, in case messages came while no listener ran.
      ring(clientState.bell);
      while (!signal.aborted) {
        await link.call({ kind: 'hello', hasAgent: true });
        await pause(HEARTBEAT_MS);
      }
    } catch (error) {
      if (!signal.aborted) clientState.noteFailure('listening', error);
      if (error instanceof RoomsError && error.kind === 'forbidden') {
        clientState.write('revoked', 'yes');
        leaving.abort();
      }
      await pause(RETRY_MS);
    } finally {
      await link?.close();
    }
  }
  clearInterval(watch);
  release();
}
