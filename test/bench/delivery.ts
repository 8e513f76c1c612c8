// What it costs to deliver one message, in a short log and in a long one.
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { joinRoom } from '../../src/actions/agents/guests.ts';
import { newRoom } from '../../src/actions/rooms/new.ts';
import { tell } from '../../src/actions/rooms/tell.ts';
import { OWNER } from '../../src/change/actor.ts';
import { contextFor } from '../../src/change/context.ts';
import { startedInSharedProcess } from '../../src/hooks/conversation.ts';
import { toolsFinished } from '../../src/hooks/turn.ts';
import { logPath } from '../../src/messages/log.ts';
import { openHome } from '../../src/record/home.ts';
import { median, timed } from './measure.ts';

/** Medians in milliseconds, without the start of a process. */
export type DeliveryCost = { messages: number; sendMs: number; receiveMs: number };

const SIZES = [100, 100_000];

function history(count: number): string {
  const at = new Date().toISOString();
  const line = (id: number) => ({
    id,
    at,
    from: 'api',
    to: 'all',
    kind: 'status',
    text: 'The schema is on its branch. '.repeat(4),
  });
  return Array.from({ length: count }, (_, index) => `${JSON.stringify(line(index + 1))}\n`).join(
    '',
  );
}

/** A room with one guest, and a way to time one message from `tell` to the guest's hook. */
async function roomWith(user: string, messages: number) {
  const home = await openHome({ HOME: user, PATH: process.env.PATH, ROOMS_SWEEPER: 'off' });
  const context = contextFor(home, OWNER);
  const room = `of-${messages}`;
  const caller = { conversation: room, calls: [] };
  await newRoom(context, { name: room, title: 'Talk', repos: [] });
  appendFileSync(logPath(home, room), history(messages));
  await startedInSharedProcess(context, { conversation: room, source: 'startup' });
  await joinRoom(context, { room, as: 'web', session: room });

  const times = { send: [] as number[], receive: [] as number[] };
  async function deliverOne() {
    times.send.push(await timed(() => tell(context, { room, text: 'Use cents.', to: 'web' })));
    times.receive.push(
      await timed(async () => {
        const { text } = await toolsFinished(context, caller);
        if (!text?.endsWith('Use cents.')) throw new Error(`The guest heard: ${text}`);
        // The next hook marks it as read.
        await toolsFinished(context, caller);
      }),
    );
  }
  return { messages, times, deliverOne };
}

export async function measureDelivery(rounds = 50): Promise<DeliveryCost[]> {
  const user = mkdtempSync(join(tmpdir(), 'rooms-bench-'));
  try {
    const rooms = await Promise.all(SIZES.map((size) => roomWith(user, size)));
    // In turns, so that warming up and other load fall on both alike.
    for (let round = 0; round < rounds; round++) {
      for (const room of rooms) await room.deliverOne();
    }
    return rooms.map(({ messages, times }) => ({
      messages,
      sendMs: median(times.send),
      receiveMs: median(times.receive),
    }));
  } finally {
    rmSync(user, { recursive: true, force: true });
  }
}
