// Remote members talking through a real nats-server and the real sweeper, all on this machine.
import { randomUUID } from 'node:crypto';
import type { ExecutionContext } from 'ava';
import { invite } from '../../src/actions/machines/invite.ts';
import { messagesAfter } from '../../src/messages/log.ts';
import { type Link, openLink } from '../../src/remote/client/link.ts';
import { followRings } from '../../src/remote/client/listener.ts';
import { startSweeper, withGuest } from '../support/machines.ts';
import { until } from '../support/until.ts';
import { median, outsideAva, percentile } from './measure.ts';

/** From a member's `tell` to the ring at its addressee, with the message synced to the log. */
export type Latency = { medianMs: number; p99Ms: number };

export type BrokerFigures = {
  members: number;
  messages: number;
  /** With every member sending as fast as the host answers. */
  perSecond: number;
  underLoad: Latency;
  /** With one message on its way at a time. */
  alone: Latency;
};

const QUIET_MESSAGES = 100;

function latencyOf(times: number[]): Latency {
  return { medianMs: median(times), p99Ms: percentile(times, 0.99) };
}

export function measureBroker(members = 50, messages = 10_000): Promise<BrokerFigures> {
  return outsideAva((t) => measure(t, members, messages));
}

async function measure(t: ExecutionContext, members: number, messages: number) {
  const { box, remote, home, context } = await withGuest(t);
  startSweeper(t, box);
  const rungAt = new Map<number | undefined, number>();
  const links: Link[] = [];
  for (let index = 0; index < members; index++) {
    const { token } = await invite(context, { room: 'export', name: `m${index}` });
    const link = await openLink({ ...remote.env, ROOMS_TOKEN: token });
    t.teardown(() => link.close());
    await followRings(link, (id) => rungAt.has(id) || rungAt.set(id, performance.now()));
    links.push(link);
  }

  /** Each member sends to the next. Gives a way to wait for the ring, and learn its delay. */
  async function send(index: number) {
    const sentAt = performance.now();
    const to = `m${(index + 1) % members}`;
    const argv = ['tell', '.', 'The schema is on its branch. '.repeat(4), '--to', to, '--json'];
    const reply = await links[index]?.call({ kind: 'command', id: randomUUID(), argv });
    const { id } = JSON.parse(reply?.stdout ?? '');
    return async () => (await until(`#${id} to ring`, () => rungAt.get(id))) - sentAt;
  }

  const alone: number[] = [];
  for (let count = 0; count < QUIET_MESSAGES; count++)
    alone.push(await (await send(count % members))());

  const start = performance.now();
  const waits: (() => Promise<number>)[] = [];
  let left = messages;
  const flood = async (index: number) => {
    while (left-- > 0) waits.push(await send(index));
  };
  await Promise.all(links.map((_, index) => flood(index)));
  const underLoad: number[] = [];
  for (const wait of waits) underLoad.push(await wait());
  const perSecond = messages / ((performance.now() - start) / 1000);

  const logged = messagesAfter(home, 'export', QUIET_MESSAGES).length;
  if (logged !== messages) throw new Error(`${messages} messages were sent, and ${logged} logged`);
  return { members, messages, perSecond, underLoad: latencyOf(underLoad), alone: latencyOf(alone) };
}
