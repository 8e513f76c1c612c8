// Feeds on JetStream, using nothing newer than nats-server 2.9.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  AckPolicy,
  type ConsumerMessages,
  DeliverPolicy,
  jetstream,
  StorageType,
} from '@nats-io/jetstream';
import { type NatsConnection, nanos } from '@nats-io/transport-node';
import { explain } from '../../base/errors.ts';
import { DAY, MINUTE } from '../../base/time.ts';
import { type Transport, Unreachable } from './transport.ts';

const KEPT_MS = 7 * DAY;
const RETRY_MS = 1000;
const ACKNOWLEDGE_EVERY = 50;

const streamOf = (feed: string) => `rooms-${feed}`;
const subjectOf = (feed: string) => `rooms.log.${feed}`;

export function natsFeeds(connection: NatsConnection): Pick<Transport, 'append' | 'follow'> {
  const client = jetstream(connection);
  const made = new Map<string, Promise<unknown>>();

  async function makeStream(feed: string) {
    const manager = await client.jetstreamManager();
    // An existing stream is left as it is, since its operator may have tuned it.
    await manager.streams.info(streamOf(feed)).catch(() =>
      manager.streams.add({
        name: streamOf(feed),
        subjects: [subjectOf(feed)],
        storage: StorageType.File,
        max_age: nanos(KEPT_MS),
        max_bytes: 128 * 1024 * 1024,
        duplicate_window: nanos(10 * MINUTE),
      }),
    );
    return manager;
  }

  async function consume(feed: string, reader: string, keptMs: number) {
    const manager = await makeStream(feed);
    await manager.consumers.add(streamOf(feed), {
      durable_name: reader,
      deliver_policy: DeliverPolicy.New,
      ack_policy: AckPolicy.All,
      ack_wait: nanos(5000),
      inactive_threshold: nanos(keptMs),
    });
    const consumer = await client.consumers.get(streamOf(feed), reader);
    return consumer.consume({ abort_on_missing_resource: true });
  }

  function failed(feed: string, error: unknown): never {
    // The broker may have come back without its files.
    made.delete(feed);
    throw new Unreachable(`JetStream: ${explain(error)}`);
  }

  return {
    async append(feed, id, text) {
      try {
        if (!made.has(feed)) made.set(feed, makeStream(feed));
        await made.get(feed);
        await client.publish(subjectOf(feed), text, { msgID: id });
      } catch (error) {
        failed(feed, error);
      }
    },

    async follow(feed, reader, onText) {
      const name = reader ?? randomUUID();
      const start = () => consume(feed, name, reader ? KEPT_MS : 5 * MINUTE);
      let messages = await start().catch((error) => failed(feed, error));
      let isStopped = false;
      const isWanted = () => !isStopped && !connection.isClosed();

      void (async () => {
        while (isWanted()) {
          // It fails when the stream or the consumer has gone, and both are then made again.
          await read(messages, onText).catch(() => {});
          if (isWanted()) await sleep(RETRY_MS, undefined, { ref: false });
          if (isWanted()) messages = await start().catch(() => messages);
        }
        messages.stop();
      })();

      return async () => {
        isStopped = true;
        await messages.close();
      };
    },
  };
}

async function read(messages: ConsumerMessages, onText: (text: string) => void): Promise<void> {
  for await (const message of messages) {
    onText(message.string());
    // One acknowledgement covers all before it.
    if (message.info.pending === 0 || message.seq % ACKNOWLEDGE_EVERY === 0) message.ack();
  }
}
