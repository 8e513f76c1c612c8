// A stand-in for the part of Ably's Realtime SDK that rooms uses, written from its documentation:
// connection states, channels, rewind, idempotent publishing and the limits on size and rate.
import { EventEmitter } from 'node:events';
import type { ClientOptions } from 'ably';
import type { AblySdk } from '../../src/remote/transports/ably.ts';

type Message = { id?: string; data: string };
type Listener = (message: Message) => void;

const LARGEST_BYTES = 64 * 1024;
const MOST_A_SECOND = 50;
const MOST_REWOUND = 100;

const failure = (code: number, statusCode: number) =>
  Object.assign(new Error(`Ably error ${code}`), { code, statusCode });

export class AblyService {
  readonly key = 'app.key:made-up-secret';
  readonly history = new Map<string, Message[]>();
  readonly clients = new Set<Client>();
  private readonly publishedAt = new Map<string, number[]>();
  isUp = true;

  get sdk() {
    const service = this;
    class Realtime extends Client {
      constructor(options: ClientOptions) {
        super(service, options);
      }
    }
    return { Realtime } as unknown as AblySdk;
  }

  setUp(isUp: boolean) {
    this.isUp = isUp;
    for (const client of this.clients) client.connect();
  }

  accept(name: string, message: Message) {
    if (Buffer.byteLength(message.data) > LARGEST_BYTES) throw failure(40009, 400);
    const recent = (this.publishedAt.get(name) ?? []).filter((at) => Date.now() - at < 1000);
    if (recent.length >= MOST_A_SECOND) throw failure(42913, 429);
    this.publishedAt.set(name, [...recent, Date.now()]);
    const stored = this.history.get(name) ?? [];
    if (message.id && stored.some(({ id }) => id === message.id)) return;
    this.history.set(name, [...stored, message]);
    for (const client of this.clients) client.opened.get(name)?.deliver(message);
  }
}

class Client {
  readonly opened = new Map<string, Channel>();
  private readonly events = new EventEmitter();
  readonly connection = {
    state: 'connecting',
    on: (states: string[], listener: (change: object) => void) => {
      for (const state of states) this.events.on(state, listener);
    },
  };
  readonly channels = {
    get: (name: string, options?: { params?: { rewind?: string } }) => {
      const channel = this.opened.get(name) ?? new Channel(this, name);
      if (options) channel.rewinds = options.params?.rewind !== undefined;
      this.opened.set(name, channel);
      return channel;
    },
    release: (name: string) => this.opened.delete(name),
  };

  constructor(
    readonly service: AblyService,
    private readonly options: ClientOptions,
  ) {
    if (options.queueMessages !== false) throw new Error('The stand-in queues no messages');
    service.clients.add(this);
    setImmediate(() => this.connect());
  }

  connect() {
    const { isUp, key } = this.service;
    if (!isUp) this.enter('disconnected', failure(80003, 400));
    else if (this.options.key !== key) this.enter('failed', failure(40101, 401));
    else this.enter('connected');
  }

  close() {
    this.service.clients.delete(this);
    this.enter('closed');
  }

  private enter(current: string, reason?: Error) {
    this.connection.state = current;
    this.events.emit(current, { current, reason });
  }
}

class Channel {
  state = 'initialized';
  rewinds = false;
  private readonly listeners = new Set<Listener>();

  constructor(
    private readonly client: Client,
    readonly name: string,
  ) {}

  async subscribe(listener: Listener) {
    this.listeners.add(listener);
    if (this.state === 'attached') return;
    this.state = 'attached';
    const stored = (this.rewinds && this.client.service.history.get(this.name)) || [];
    for (const message of stored.slice(-MOST_REWOUND)) this.deliver(message);
  }

  unsubscribe(listener: Listener) {
    this.listeners.delete(listener);
  }

  async detach() {
    this.state = 'detached';
  }

  async publish(message: Message) {
    if (this.client.connection.state !== 'connected') throw failure(80003, 400);
    this.client.service.accept(this.name, message);
  }

  deliver(message: Message) {
    if (this.state !== 'attached') return;
    setImmediate(() => {
      for (const listener of this.listeners) listener(message);
    });
  }
}
