import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import test, { type ExecutionContext } from 'ava';
import { ask } from '../../src/actions/cards/ask.ts';
import { SWEEP } from '../../src/change/actor.ts';
import { contextFor } from '../../src/change/context.ts';
import { sendTestNotification } from '../../src/phone/notify/notifiers.ts';
import { destinationOf } from '../../src/phone/notify/ntfy.ts';
import { readNotices } from '../../src/snapshot/notices.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { notifyDuty } from '../../src/sweep/notify.ts';
import { sampleHome } from '../support/page.ts';
import { until } from '../support/until.ts';

/** Follows https://docs.ntfy.sh/publish/#publish-as-json: JSON counts only at the root. */
async function ntfyStandIn(t: ExecutionContext) {
  const ntfy = { url: '', status: 200, published: [] as Record<string, unknown>[] };
  const server = createServer(async (request, reply) => {
    const message = JSON.parse(await text(request));
    const isValid =
      request.method === 'POST' && request.url === '/' && /^[\w-]{1,64}$/.test(message.topic);
    const status = isValid ? ntfy.status : 400;
    if (status === 200) ntfy.published.push({ ...message, login: request.headers.authorization });
    reply
      .writeHead(status)
      .end(JSON.stringify(status === 200 ? { event: 'message' } : { http: status }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  ntfy.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/my-rooms`;
  return ntfy;
}

async function setUp(t: ExecutionContext) {
  const world = await sampleHome(t);
  const { home } = world;
  async function sweep(laterMs = 0) {
    const context = contextFor(home, SWEEP, { now: () => new Date(Date.now() + laterMs) });
    const pass = {
      context,
      snapshot: await readSnapshot(home, ['search']),
      byHand: false,
      wokeUp: false,
    };
    return notifyDuty.run(pass);
  }
  const raise = (question: string) =>
    ask(world.context, { room: 'search', question, premise: true });
  return { ...world, sweep, raise, ntfy: await ntfyStandIn(t) };
}

test.serial('a new card reaches ntfy once, with its title whole and a link', async (t) => {
  const { box, ntfy, sweep, raise } = await setUp(t);
  box.configure({ notify: { ntfy: ntfy.url }, page: { url: 'https://box.tail1234.ts.net/rooms' } });
  await raise('Größe: 大きい? 🚀');
  await Promise.all([sweep(), sweep()]);
  await sweep();
  t.is(ntfy.published.length, 1);
  t.like(ntfy.published[0], {
    topic: 'my-rooms',
    title: 'Größe: 大きい? 🚀',
    click: 'https://box.tail1234.ts.net/rooms#card/search/P01',
  });
});

test.serial('an outage of ntfy is shown, and the notification follows it', async (t) => {
  const { box, home, ntfy, sweep, raise } = await setUp(t);
  box.configure({ notify: { ntfy: ntfy.url } });
  ntfy.status = 503;
  await raise('Ready?');
  t.truthy((await sweep())?.nextAt);
  t.regex(readNotices(home).join(), /notify\.ntfy failed: .* answered 503/);
  ntfy.status = 200;
  await sweep(20_000);
  t.like(ntfy.published, { length: 1, 0: { title: 'Ready?' } });
  t.deepEqual(readNotices(home), []);
});

test.serial('a flood is counted rather than sent', async (t) => {
  const { box, ntfy, sweep, raise } = await setUp(t);
  box.configure({ notify: { ntfy: ntfy.url } });
  for (let count = 0; count < 12; count++) await raise(`Question ${count}?`);
  await sweep();
  t.is(ntfy.published.length, 10);
  t.true(ntfy.published.some(({ title }) => title === '3 more in your inbox'));
});

test.serial('the command reads JSON, and a title is never run', async (t) => {
  const { box, sweep, raise } = await setUp(t);
  box.configure({ notify: { command: 'cat > heard.json' } });
  await raise('$(touch ran) `touch ran`?');
  await sweep();
  t.like(JSON.parse(readFileSync(join(box.user, 'heard.json'), 'utf8')), {
    kind: 'card',
    room: 'search',
    id: 'P01',
    title: '$(touch ran) `touch ran`?',
  });
  t.false(existsSync(join(box.user, 'ran')));
});

test.serial('a sweep ends while a notifier hangs, and the other one is not held up', async (t) => {
  const { box, ntfy, raise, sweep } = await setUp(t);
  const command = 'until [ -e go ] || [ ! -d "$HOME" ]; do sleep 0.1; done; touch done';
  box.configure({ notify: { ntfy: ntfy.url, command } });
  box.env.CLAUDE_ROOMS_CLAUDE = 'false';
  await raise('Ready?');
  await box.rooms('sweep');

  // A sweep by hand gives ntfy only a moment too, so the sweeper's own pass shows the rest.
  await raise('Steady?');
  const swept = sweep();
  await until('ntfy to hear', () => JSON.stringify(ntfy.published).includes('Steady?'));
  t.false(existsSync(join(box.user, 'done')));
  box.write(join(box.user, 'go'), '');
  await swept;
  t.true(await until('the notifier to finish', () => existsSync(join(box.user, 'done'))));
});

test.serial('a test goes through each notifier, and says which failed', async (t) => {
  const { box, home, ntfy } = await setUp(t);
  t.deepEqual(await sendTestNotification(home), []);
  const command = ['sh', '-c', 'echo no speaker >&2; exit 3'];
  box.configure({ notify: { ntfy: ntfy.url.replace('//', '//:tk_made-up@'), command } });
  const [first, second] = await sendTestNotification(home);
  t.deepEqual(first, { name: 'notify.ntfy' });
  t.regex(second?.failure ?? '', /ended with 3 no speaker/);
  t.is(ntfy.published[0]?.login, `Basic ${btoa(':tk_made-up')}`);
});

test('a topic may be written several ways', (t) => {
  const read = (setting: string) => {
    const { server, topic } = destinationOf(setting);
    return `${server} ${topic}`;
  };
  for (const setting of ['my-rooms', 'ntfy.sh/my-rooms', ' https://ntfy.sh/my-rooms/ ']) {
    t.is(read(setting), 'https://ntfy.sh/ my-rooms');
  }
  t.is(read('http://example.com:81/ntfy/a?auth=x'), 'http://example.com:81/ntfy/?auth=x a');
  for (const setting of ['https://ntfy.sh', 'two words', 'ftp://example.com/a']) {
    t.throws(() => read(setting), { message: /not a topic/ });
  }
});
