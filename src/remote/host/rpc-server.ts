// The host's end of every call: it checks the token, joins the pieces and answers once.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { explain, RoomsError, refuse } from '../../base/errors.ts';
import type { Paths } from '../../base/paths.ts';
import { MINUTE } from '../../base/time.ts';
import { type Invitation, readInvitation } from '../invitations.ts';
import {
  LARGEST_REQUEST,
  Pieces,
  parsePacket,
  piecesOf,
  type ToCaller,
  type ToHost,
  toHost,
} from '../protocol/packets.ts';
import { type Reply, type Request, requestSchema } from '../protocol/requests.ts';
import { seal, unseal } from '../protocol/seal.ts';
import type { Transport } from '../transports/transport.ts';

/** A caller that waits repeats itself far more often than this. */
const ABANDONED_MS = 30_000;
const REPLY_KEPT_MS = 2 * MINUTE;

export type Caller = {
  invitation: Invitation;
  /** An earlier host may have carried this request out, and died before its reply left. */
  isRepeat: boolean;
  /** Aborts when the caller stops waiting. */
  signal: AbortSignal;
};

export type Answerer = (request: Request, caller: Caller) => Promise<unknown>;

type Call = {
  pieces: Pieces;
  seenAt: number;
  hangUp: AbortController;
  work?: Promise<void>;
  reply?: string;
};

export class RpcServer {
  readonly #paths: Paths;
  readonly #transport: Transport;
  readonly #answer: Answerer;
  readonly #calls = new Map<string, Call>();
  readonly #tidying = setInterval(() => this.#tidy(), ABANDONED_MS / 6).unref();
  #turn: Promise<void> = Promise.resolve();

  constructor(paths: Paths, transport: Transport, answer: Answerer) {
    this.#paths = paths;
    this.#transport = transport;
    this.#answer = answer;
  }

  take(text: string): void {
    const packet = parsePacket(toHost, text);
    if (!packet) return;
    const invitation = readInvitation(this.#paths, packet.token);
    const name = `${packet.token}.${packet.call}`;
    if (!invitation || !packet.piece) {
      this.#drop(name);
      if (!invitation) this.#send(packet, 'refused');
      return;
    }
    const call = this.#calls.get(name) ?? {
      pieces: new Pieces(),
      seenAt: 0,
      hangUp: new AbortController(),
    };
    this.#calls.set(name, call);
    call.seenAt = Date.now();
    if (call.work) {
      if (packet.piece.index === 0) this.#report(packet, call);
      return;
    }
    const sealed = call.pieces.add(packet.piece);
    if (call.pieces.length > LARGEST_REQUEST) this.#drop(name);
    if (!sealed) return;
    const request = unseal(invitation.key, 'request', sealed);
    if (request === undefined) this.#drop(name);
    else call.work = this.#carryOut(packet, call, request, invitation);
  }

  /** Lets what has begun finish, so that a stop cuts no change short. */
  async close(): Promise<void> {
    clearInterval(this.#tidying);
    const works = [...this.#calls.values()].map(({ work }) => work);
    for (const name of this.#calls.keys()) this.#drop(name);
    await Promise.all(works);
  }

  async #carryOut(packet: ToHost, call: Call, request: unknown, invitation: Invitation) {
    const { signal } = call.hangUp;
    // One start for each turn of the event loop. Started together, requests would scramble for
    // the room's lock, and keep the log from being copied until all were done.
    this.#turn = this.#turn.then(() => nextTurn());
    await this.#turn;
    let reply: Reply;
    try {
      const known =
        requestSchema.safeParse(request).data ??
        refuse('The host does not know this request. Install the same rooms on both machines.');
      const isRepeat = packet.again === true;
      reply = { result: await this.#answer(known, { invitation, isRepeat, signal }) };
    } catch (error) {
      reply = { error: explain(error), kind: error instanceof RoomsError ? error.kind : 'refused' };
    }
    // An aborted request gets no reply. A caller that is still waiting sends it again.
    if (signal.aborted) return;
    call.reply = seal(invitation.key, packet.call, reply);
    this.#report(packet, call);
  }

  #report(packet: ToHost, { reply }: Call): void {
    if (!reply) this.#send(packet, 'working');
    for (const piece of piecesOf(reply ?? '', this.#transport.largest)) {
      this.#send(packet, 'answered', piece);
    }
  }

  #send({ from, call }: ToHost, state: ToCaller['state'], piece?: ToCaller['piece']): void {
    this.#transport.send(from, JSON.stringify({ call, state, piece } satisfies ToCaller));
  }

  #drop(name: string): void {
    this.#calls.get(name)?.hangUp.abort();
    this.#calls.delete(name);
  }

  #tidy(): void {
    for (const [name, { seenAt, reply }] of this.#calls) {
      if (Date.now() - seenAt > (reply ? REPLY_KEPT_MS : ABANDONED_MS)) this.#drop(name);
    }
  }
}
