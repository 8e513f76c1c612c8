// The page's server, measured from outside: the real `rooms serve`, over loopback.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { launcherPath } from '../../src/base/install.ts';
import { median, percentile } from './measure.ts';

type Served = { url: string; residentMb(): number };
type Spread = { medianMs: number; p95Ms: number; worstMs: number };

/** Read-only, so that no sweep changes the home or starts an agent in it. */
async function serving<Result>(
  env: NodeJS.ProcessEnv,
  measure: (served: Served) => Promise<Result>,
) {
  const child = spawn(process.execPath, [launcherPath, 'serve', '--port', '0', '--json'], {
    env: { ...env, ROOMS_READONLY: '1' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(child, 'exit');
  const residentMb = () => Number(execFileSync('ps', ['-o', 'rss=', '-p', `${child.pid}`])) / 1024;
  try {
    const [line] = await Promise.race([once(child.stdout, 'data'), ended]);
    return await measure({ url: JSON.parse(line).url, residentMb });
  } finally {
    child.kill();
    await ended;
  }
}

function open(url: string, headers = {}) {
  return new Promise<IncomingMessage>((resolve, reject) =>
    get(url, { headers }, resolve).on('error', reject),
  );
}

async function read(url: string) {
  return JSON.parse(String(await buffer(await open(url))));
}

function spreadOf(times: number[]): Spread {
  return { medianMs: median(times), p95Ms: percentile(times, 0.95), worstMs: percentile(times, 1) };
}

/** `GET /api/inbox`, and the size of the page itself. */
export function measureInbox(env: NodeJS.ProcessEnv, rounds = 200) {
  return serving(env, async ({ url }) => {
    const page = await buffer(await open(url, { 'accept-encoding': 'gzip' }));
    const { count } = await read(`${url}api/inbox`);
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      await read(`${url}api/inbox`);
      times.push(performance.now() - start);
    }
    return { ...spreadOf(times), cards: count as number, pageGzippedKb: page.length / 1000 };
  });
}

/**
 * From writing a card's file until the last of the open streams has heard. Memory is the
 * server's resident size halfway through and at the end.
 */
export function measureStreams(env: NodeJS.ProcessEnv, count = 200, rounds = 300) {
  return serving(env, async ({ url, residentMb }) => {
    const { rooms_home, rooms } = await read(`${url}api/rooms`);
    const card = join(rooms_home, rooms[0].room, 'decisions/P999999-benchmark.md');
    mkdirSync(dirname(card), { recursive: true });
    const streams = await Promise.all(
      Array.from({ length: count }, () => open(`${url}api/events`)),
    );
    await Promise.all(streams.map(hearsChange));
    const times: number[] = [];
    let halfwayMb = 0;
    try {
      for (let round = 0; round < rounds; round++) {
        // Lets the last round's events drain, so that none is taken for this round's.
        await sleep(40);
        if (round === Math.floor(rounds / 2)) halfwayMb = residentMb();
        const heard = Promise.all(streams.map(hearsChange));
        const start = performance.now();
        writeFileSync(card, `---\nid: P999999\ntitle: Round ${round}?\n---\n`);
        await heard;
        times.push(performance.now() - start);
      }
      return { ...spreadOf(times), streams: count, halfwayMb, endMb: residentMb() };
    } finally {
      rmSync(card, { force: true });
      for (const stream of streams) stream.destroy();
    }
  });
}

function hearsChange(stream: IncomingMessage): Promise<void> {
  return new Promise((resolve) => {
    stream.on('data', function listen(chunk: Buffer) {
      if (!chunk.includes('event: change')) return;
      stream.off('data', listen);
      resolve();
    });
  });
}
