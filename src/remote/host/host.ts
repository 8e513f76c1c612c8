// The host's side of the broker: it answers members' requests, and copies their rooms' logs.

import { MINUTE } from '../../base/time.ts';
import { isRinging } from '../../messages/bell.ts';
import type { Home } from '../../record/home.ts';
import { lifeStateOf } from '../../sessions/life.ts';
import { machineOf } from '../../sessions/machine.ts';
import { readMember } from '../../sessions/member.ts';
import { INVITED } from '../../sessions/targets.ts';
import { bellFile } from '../../state/files/messages.ts';
import { bellUnder } from '../client/state.ts';
import { type Invitation, listInvitations, revoke } from '../invitations.ts';
import type { Transport } from '../transports/transport.ts';
import { answersFrom, type FrontEnds } from './answers.ts';
import { LogCopy } from './log-copy.ts';
import { RpcServer } from './rpc-server.ts';

const FIRST_REMINDER_MS = 4000;
const LONGEST_REMINDER_MS = 5 * MINUTE;

type Reminder = { at: number; wait: number };

export class Host {
  readonly transport: Transport;
  readonly #home: Home;
  readonly #id: string;
  readonly #rpcServer: RpcServer;
  readonly #copies = new Map<string, LogCopy>();
  #reminders = new Map<string, Reminder>();

  private constructor(home: Home, id: string, transport: Transport, frontEnds: FrontEnds) {
    this.transport = transport;
    this.#home = home;
    this.#id = id;
    this.#rpcServer = new RpcServer(home, transport, answersFrom(home, frontEnds));
  }

  static async open(home: Home, id: string, transport: Transport, frontEnds: FrontEnds) {
    const host = new Host(home, id, transport, frontEnds);
    try {
      await transport.receive(id, (text) => host.#rpcServer.take(text));
      return host;
    } catch (error) {
      await host.close();
      throw error;
    }
  }

  /** Matches log copies and reminders to the invitations. Gives the next reminder's time. */
  async tend(): Promise<number | undefined> {
    const invitations = listInvitations(this.#home).filter((it) => this.#keep(it));
    const rooms = new Set(invitations.map(({ room }) => room));
    for (const [room, copy] of this.#copies) {
      if (rooms.has(room)) continue;
      copy.stop();
      this.#copies.delete(room);
    }
    for (const room of rooms) {
      const copy =
        this.#copies.get(room) ?? new LogCopy(this.#home, this.transport, this.#id, room);
      this.#copies.set(room, copy);
      await copy.catchUp();
      if (copy.failure) throw copy.failure;
    }
    return this.#remind(invitations);
  }

  async close(): Promise<void> {
    for (const copy of this.#copies.values()) copy.stop();
    await this.transport.close();
    await this.#rpcServer.close();
  }

  /** A token ends with its session, or when its guest is removed from the room. */
  #keep(invitation: Invitation): boolean {
    const member = readMember(this.#home, invitation.room, invitation.member);
    const isRunning = member && ['starting', 'running', 'stopping'].includes(lifeStateOf(member));
    const isWanted = invitation.forLaunch ? isRunning : member?.target === INVITED;
    if (!isWanted) revoke(this.#home, invitation);
    return Boolean(isWanted);
  }

  /** Rings a remote member again while its bell is unanswered, in case a ring was lost. */
  async #remind(invitations: Invitation[]): Promise<number | undefined> {
    const now = Date.now();
    const reminders = new Map<string, Reminder>();
    for (const invitation of invitations) {
      const { id, room, member } = invitation;
      const isListening = readMember(this.#home, room, member)?.launch !== undefined;
      if (!isListening || !isRinging(bellFile(this.#home, room, member).path)) continue;
      const last = this.#reminders.get(id);
      const wait = last ? Math.min(last.wait * 2, LONGEST_REMINDER_MS) : FIRST_REMINDER_MS;
      reminders.set(id, last && last.at > now ? last : { at: now + wait, wait });
      if (last && last.at <= now) await this.#ring(invitation);
    }
    this.#reminders = reminders;
    return reminders.size > 0
      ? Math.min(...[...reminders.values()].map(({ at }) => at))
      : undefined;
  }

  /** On a target the bell can be reached directly, which also brings back a listener that died. */
  async #ring({ id, room, member: name, forLaunch }: Invitation): Promise<void> {
    const member = forLaunch ? readMember(this.#home, room, name) : undefined;
    if (!member) return this.#copies.get(room)?.ring(name);
    const ring = ['sh', '-c', 'printf . >>"$HOME/$0"', bellUnder(id)];
    // A target that does not answer shows as such in the session's state.
    void (async () => machineOf(this.#home, member).target.run(ring))().catch(() => {});
  }
}
