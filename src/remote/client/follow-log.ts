// `rooms messages --follow` on a remote machine.
import { EventEmitter, on } from 'node:events';
import type { Message } from '../../messages/message.ts';
import { entrySchema, feedOf } from '../protocol/feed.ts';
import { parsePacket } from '../protocol/packets.ts';
import { unseal } from '../protocol/seal.ts';
import type { Link } from './link.ts';

/** Every message after an id, once and in order. The host supplies any that the feed lacks. */
export async function* followLog(link: Link, after: number): AsyncGenerator<Message> {
  let { room, logKey } = await link.call({ kind: 'hello' });
  const feed = new EventEmitter();
  const texts = on(feed, 'text');
  const name = feedOf(link.credentials.host, room);
  await link.transport.follow(name, undefined, (text) => feed.emit('text', text));

  let last = after;
  async function* askHost() {
    for (const message of await link.call({ kind: 'log', after: last })) {
      last = message.id;
      yield message;
    }
  }
  yield* askHost();
  for await (const [text] of texts) {
    const { id = 0, sealed = '' } = parsePacket(entrySchema, text) ?? {};
    if (id <= last) continue;
    const message = unseal<Message>(logKey, 'log', sealed);
    if (message?.id === last + 1) {
      last = message.id;
      yield message;
    } else {
      // Revoking any token changes the key. Asking for the new one fails if ours was revoked.
      ({ logKey } = await link.call({ kind: 'hello' }));
      yield* askHost();
    }
  }
}
