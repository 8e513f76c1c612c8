// Ably. Addresses and feeds are channels. Its SDK is optional, and is loaded only here.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ClientOptions, ErrorInfo, InboundMessage, Realtime } from 'ably';
import { errorCode, refuse } from '../../base/errors.ts';
import { installRoot, requireUnbundled } from '../../base/install.ts';
import { type Stop, type Transport, Unreachable } from './transport.ts';

export type AblySdk = { Realtime: new (options: ClientOptions) => Realtime };

/** Under the 64 KiB that Ably's smallest plan allows a message. */
const LARGEST = 60_000;

/** Ably takes 50 publishes a second on a channel. This allows 40. */
const APPEND_GAP_MS = 25;

/** Ably stores no read position, so a returning reader replays the history that all plans keep. */
const REWIND = '2m';

export async function connectAbly(key: string, sdk: AblySdk = loadSdk()): Promise<Transport> {
  const client = new sdk.Realtime({
    key,
    // Drop it when offline: a buffered request could run after its caller had given up.
    queueMessages: false,
    disconnectedRetryTimeout: 2000,
    suspendedRetryTimeout: 10_000,
    logLevel: 0,
  });
  await connected(client);

  async function listen(name: string, onText: (text: string) => void, rewind?: string) {
    const channel = client.channels.get(name, rewind ? { params: { rewind } } : undefined);
    const listener = ({ data }: InboundMessage) => void (typeof data === 'string' && onText(data));
    await channel.subscribe(listener).catch(failed);
    const stop: Stop = async () => {
      channel.unsubscribe(listener);
      await channel.detach().catch(() => {});
    };
    return stop;
  }

  const lastTurns = new Map<string, Promise<void>>();
  /** Resolves in the order of the calls, and no sooner than a gap after the one before. */
  function turnOn(feed: string): Promise<void> {
    const turn = lastTurns.get(feed) ?? Promise.resolve();
    lastTurns.set(
      feed,
      turn.then(() => sleep(APPEND_GAP_MS)),
    );
    return turn;
  }

  return {
    largest: LARGEST,
    send(address, data) {
      // Each caller has an address of its own, so a channel that only sends is not kept.
      const channel = client.channels.get(`rooms:call:${address}`);
      const release = () =>
        channel.state === 'initialized' && client.channels.release(channel.name);
      channel.publish({ data }).then(release, release);
    },
    receive: (address, onText) => listen(`rooms:call:${address}`, onText),
    async append(feed, id, data) {
      await turnOn(feed);
      await client.channels.get(`rooms:log:${feed}`).publish({ id, data }).catch(failed);
    },
    follow: (feed, reader, onText) => listen(`rooms:log:${feed}`, onText, reader && REWIND),
    isConnected: () => client.connection.state === 'connected',
    isClosed: () => ['closing', 'closed', 'failed'].includes(client.connection.state),
    close: async () => client.close(),
  };
}

function connected(client: Realtime): Promise<void> {
  return new Promise<ErrorInfo | undefined>((resolve) => {
    client.connection.on(['connected', 'disconnected', 'failed'], ({ reason }) => resolve(reason));
  }).then((reason) => {
    const { state } = client.connection;
    if (state === 'connected') return;
    client.close();
    // Ably's own words may quote the key, so only their code is passed on.
    if (state === 'failed') refuse(`Ably refused the API key (error ${reason?.code}). Check it.`);
    throw new Unreachable(`error ${reason?.code}`);
  });
}

function failed({ code, statusCode }: ErrorInfo): never {
  if (statusCode !== 401) throw new Unreachable(`Ably does not answer (error ${code})`);
  return refuse(`Ably refused (error ${code}). Let the key publish and subscribe on rooms:*.`);
}

function loadSdk(): AblySdk {
  try {
    return requireUnbundled('ably');
  } catch (error) {
    if (errorCode(error) !== 'MODULE_NOT_FOUND') throw error;
    const fix = installRoot.includes('node_modules') ? 'npm i -g ably' : 'npm i';
    return refuse(`The Ably transport needs the ably package. Install it with \`${fix}\`.`);
  }
}
