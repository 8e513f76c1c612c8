// NATS. Calls are plain subjects; a feed is a JetStream stream and a reader a durable consumer.
import { readFileSync } from 'node:fs';
import {
  AuthorizationError,
  connect,
  credsAuthenticator,
  type NatsConnection,
  type NodeConnectionOptions,
} from '@nats-io/transport-node';
import { errorCode, explain, refuse } from '../../base/errors.ts';
import { ifExists } from '../../base/files.ts';
import type { NatsBroker } from './broker.ts';
import { natsFeeds } from './nats-feeds.ts';
import { NO_NETWORK, type Transport, Unreachable } from './transport.ts';

/** Leaves room for headers under the server's own limit. */
const HEADROOM = 1024;

export async function connectNats(broker: NatsBroker): Promise<Transport> {
  const connection = await open(broker);
  let isConnected = true;
  void (async () => {
    for await (const { type } of connection.status()) {
      if (type === 'disconnect' || type === 'reconnect') isConnected = type === 'reconnect';
    }
  })();

  return {
    ...natsFeeds(connection),
    largest: (connection.info?.max_payload ?? 64 * 1024) - HEADROOM,
    send(address, text) {
      // Drop it when offline: a buffered request could run after its caller had given up.
      if (isConnected && !connection.isClosed()) connection.publish(`rooms.call.${address}`, text);
    },
    async receive(address, onText) {
      const subscription = connection.subscribe(`rooms.call.${address}`, {
        callback: (error, message) => void (error || onText(message.string())),
      });
      // A subscription is made again after a reconnect, so an outage here loses nothing.
      await connection.flush().catch(() => {});
      return async () => subscription.unsubscribe();
    },
    isConnected: () => isConnected && !connection.isClosed(),
    isClosed: () => connection.isClosed(),
    async close() {
      const impatience = new Promise((resolve) => setTimeout(resolve, 500).unref());
      if (isConnected) await Promise.race([connection.flush().catch(() => {}), impatience]);
      await connection.close();
    },
  };
}

async function open(broker: NatsBroker): Promise<NatsConnection> {
  const options = optionsFor(broker);
  try {
    return await connect(options);
  } catch (error) {
    if (error instanceof AuthorizationError) {
      refuse(`The broker at ${broker.url} refused the login. Check its password or token.`);
    }
    if (['EPERM', 'EACCES'].includes(errorCode(error) ?? '')) refuse(NO_NETWORK);
    const cause = explain(error).replace(/\.$/, '');
    if (/CERT|SSL|TLS|SIGNATURE/.test(errorCode(error) ?? '') || /tls|certificate/i.test(cause)) {
      refuse(
        `No secure connection to ${broker.url}: ${cause}. Check its address, and transport.tls in the config.`,
      );
    }
    throw new Unreachable(cause);
  }
}

function optionsFor({ url, user, password, token, credentialsFile, tls }: NatsBroker) {
  const read = (path: string) =>
    ifExists(() => readFileSync(path)) ??
    refuse(`${path} is missing. Fix "transport" in the config.`);
  const text = (path?: string) => path && read(path).toString();
  return {
    servers: new URL(url).host,
    name: 'rooms',
    ...{ user, pass: password, token },
    authenticator: credentialsFile ? credsAuthenticator(read(credentialsFile)) : undefined,
    tls: tls && { ca: text(tls.caFile), cert: text(tls.certFile), key: text(tls.keyFile) },
    timeout: 5000,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 500,
    reconnectJitterTLS: 200,
    // A connection that died while the machine slept is noticed within half a minute.
    pingInterval: 10_000,
  } satisfies NodeConnectionOptions;
}
