// A remote member's connection to its host.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { variablesFor } from '../../agents/registry.ts';
import { readConfig } from '../../base/config.ts';
import { RoomsError, refuse } from '../../base/errors.ts';
import { pathsFrom } from '../../base/paths.ts';
import {
  LARGEST_REQUEST,
  Pieces,
  parsePacket,
  piecesOf,
  type ToCaller,
  type ToHost,
  toCaller,
} from '../protocol/packets.ts';
import type { Reply, Request, Results } from '../protocol/requests.ts';
import { nonceOf, seal, unseal } from '../protocol/seal.ts';
import { type Credentials, credentialsIn } from '../protocol/token.ts';
import { type Broker, brokerAt, nameOf } from '../transports/broker.ts';
import { connectTo } from '../transports/connect.ts';
import { NO_NETWORK, type Transport, Unreachable } from '../transports/transport.ts';

const DEFAULT_PATIENCE_SECONDS = 20;
const FIRST_REPEAT_MS = 400;
const LONGEST_REPEAT_MS = 4000;

const REVOKED =
  'The host refused ROOMS_TOKEN: it has been revoked or replaced. Ask the owner for a new one.';

export type Waiting = {
  /** How long the broker or the host may stay silent. A host that reports progress has no limit. */
  patienceMs?: number;
  signal?: AbortSignal;
};

/** No reply came, so the request may or may not have been carried out. */
export class Unanswered extends RoomsError {}

export function credentialsFrom({ ROOMS_TOKEN }: NodeJS.ProcessEnv): Credentials {
  if (ROOMS_TOKEN) return credentialsIn(ROOMS_TOKEN);
  return refuse('ROOMS_REMOTE is set but ROOMS_TOKEN is not. Get one with `rooms invite`.');
}

function patienceFrom({ ROOMS_REMOTE_TIMEOUT: typed }: NodeJS.ProcessEnv): number {
  const seconds = typed ? Number(typed) : DEFAULT_PATIENCE_SECONDS;
  if (seconds > 0) return seconds * 1000;
  return refuse('ROOMS_REMOTE_TIMEOUT must be a number of seconds, such as 60.');
}

function brokerFrom(env: NodeJS.ProcessEnv): Broker {
  const paths = pathsFrom(env);
  return brokerAt(paths, env.ROOMS_REMOTE?.trim() ?? '', readConfig(paths.configFile).transport);
}

/** Logs in to the broker once, which needs no token and no host. */
export async function whyUnreachable(env: NodeJS.ProcessEnv): Promise<string | undefined> {
  try {
    await (await connectTo(brokerFrom(env))).close();
    return undefined;
  } catch (error) {
    if (error instanceof Unreachable) return error.message;
    throw error;
  }
}

export async function openLink(env: NodeJS.ProcessEnv, waiting: Waiting = {}): Promise<Link> {
  const credentials = credentialsFrom(env);
  const broker = brokerFrom(env);
  const { patienceMs = patienceFrom(env), signal } = waiting;
  for (const deadline = Date.now() + patienceMs; ; await sleep(500, undefined, { signal })) {
    try {
      return await Link.over(await connectTo(broker), credentials, { patienceMs, signal });
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      // In a sandbox with no network, a host's name fails to resolve, which would pass for an outage.
      if (variablesFor('noNetwork').some((name) => env[name])) refuse(NO_NETWORK);
      if (Date.now() < deadline) continue;
      const cause = `Cannot reach the broker at ${nameOf(broker)} (${error.message})`;
      throw new Unanswered(`${cause}. Check ROOMS_REMOTE and that it runs, then try again.`);
    }
  }
}

export class Link {
  readonly transport: Transport;
  readonly credentials: Credentials;
  readonly #waiting: Waiting;
  readonly #address = randomUUID();
  readonly #calls = new Map<string, (packet: ToCaller) => void>();

  private constructor(transport: Transport, credentials: Credentials, waiting: Waiting) {
    this.transport = transport;
    this.credentials = credentials;
    this.#waiting = waiting;
  }

  static async over(transport: Transport, credentials: Credentials, waiting: Waiting = {}) {
    const link = new Link(transport, credentials, waiting);
    await transport.receive(link.#address, (text) => {
      const packet = parsePacket(toCaller, text);
      if (packet) link.#calls.get(packet.call)?.(packet);
    });
    return link;
  }

  async call<Asked extends Request>(request: Asked): Promise<Results[Asked['kind']]> {
    const sealed = seal(this.credentials.key, 'request', request);
    if (sealed.length > LARGEST_REQUEST) refuse('That is over 3 MiB. Send less at a time.');
    const reply = await this.#exchange(sealed);
    if ('error' in reply) refuse(reply.error, reply.kind);
    return reply.result as Results[Asked['kind']];
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  async #exchange(sealed: string): Promise<Reply> {
    const { patienceMs = DEFAULT_PATIENCE_SECONDS * 1000, signal } = this.#waiting;
    const call = nonceOf(sealed);
    const pieces = new Pieces();
    let heardAt = Date.now();
    let reply: Reply | undefined;
    let wake = () => {};
    const onAbort = () => wake();
    signal?.addEventListener('abort', onAbort);
    this.#calls.set(call, ({ state, piece }) => {
      heardAt = Date.now();
      const whole = piece && pieces.add(piece);
      if (whole) reply ??= unseal<Reply>(this.credentials.key, call, whole);
      if (state === 'refused') reply ??= { error: REVOKED, kind: 'forbidden' };
      if (reply) wake();
    });

    for (let pause = FIRST_REPEAT_MS; !reply && !signal?.aborted; pause *= 1.5) {
      const left = heardAt + patienceMs - Date.now();
      if (left <= 0 || this.transport.isClosed()) break;
      const again = pause > FIRST_REPEAT_MS;
      for (const piece of piecesOf(sealed, this.transport.largest))
        this.#send({ call, piece, again });
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, Math.min(pause, LONGEST_REPEAT_MS, patienceMs / 4));
        wake = () => resolve(clearTimeout(timer));
      });
    }
    this.#calls.delete(call);
    signal?.removeEventListener('abort', onAbort);
    if (reply) return reply;
    this.#send({ call });
    throw new Unanswered(this.#whySilent());
  }

  #send(packet: Pick<ToHost, 'call' | 'piece' | 'again'>): void {
    const { host, id: token } = this.credentials;
    this.transport.send(host, JSON.stringify({ token, from: this.#address, ...packet }));
  }

  #whySilent(): string {
    const cause = this.transport.isConnected()
      ? "The room's host does not answer. Check that it is awake and runs `rooms serve`"
      : 'The connection to the broker was lost. Check that it runs';
    return `${cause}, then repeat the command: it applies only once.`;
  }
}
