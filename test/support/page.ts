// The page's server on the sample home: through a socket, or as plain function calls.
import type { ExecutionContext } from 'ava';
import { OWNER } from '../../src/change/actor.ts';
import { contextFor } from '../../src/change/context.ts';
import { recentMessages } from '../../src/messages/log.ts';
import { issueToken } from '../../src/phone/tokens.ts';
import { type Home, openHome } from '../../src/record/home.ts';
import { loadRecord } from '../../src/room/load.ts';
import { LiveSnapshot } from '../../src/snapshot/live.ts';
import { recordJson } from '../../src/snapshot/record-json.ts';
import { ChangeStream } from '../../web/api/events.ts';
import { createApp } from '../../web/app.ts';
import { type BuiltPage, buildPage } from '../../web/build-page.ts';
import { servePage } from '../../web/server.ts';
import { Sandbox } from './sandbox.ts';
import { until } from './until.ts';

let built: Promise<BuiltPage> | undefined;

function sharedBuild() {
  built ??= buildPage();
  return built;
}

export async function sampleHome(t: ExecutionContext, env: NodeJS.ProcessEnv = {}) {
  const box = new Sandbox(t);
  box.useSampleHome();
  const home = await openHome({ ...box.env, ...env });
  const show = async (id: string, room = 'export') =>
    recordJson(home, room, await loadRecord(home, room, id));
  return { box, home, context: contextFor(home, OWNER, { cwd: box.user }), show };
}

/** Serves in this process on a free loopback port, and gives the address. */
export async function listen(t: ExecutionContext, home: Home, port = 0) {
  const server = await servePage(home, { host: '127.0.0.1', port }, await sharedBuild());
  t.teardown(server.close);
  return { ...server, url: `http://127.0.0.1:${server.port}/` };
}

/** Runs the real `rooms serve` on a free port, until it has said where it is. */
export async function runServe(t: ExecutionContext, box: Sandbox, args: string[] = [], env = {}) {
  const started = box.start(['serve', '--port', '0', ...args], { env });
  t.teardown(() => {
    started.child.kill();
    return started.outcome;
  });
  const [url = ''] = await until(
    () => `the page's address in ${JSON.stringify(started.output)}`,
    () => /http:\/\/[\d.:]+\//.exec(started.output.stdout),
  );
  return { ...started, url };
}

/** Who a request claims to be. No socket is opened, so these addresses are only labels. */
export type Origin = { from?: string; to?: string; headers?: Record<string, string> };

export async function withoutSocket(t: ExecutionContext, home: Home) {
  const live = await LiveSnapshot.open(home);
  const changes = new ChangeStream(live);
  t.teardown(() => {
    changes.close();
    live.close();
  });
  const app = createApp({
    home,
    live,
    changes,
    page: await sharedBuild(),
    boundHost: '127.0.0.1',
  });

  function call(path: string, init: RequestInit, { from, to, headers }: Origin = {}) {
    const socket = { remoteAddress: from ?? '127.0.0.1', localAddress: to ?? '127.0.0.1' };
    const all = { host: 'localhost:8787', ...init.headers, ...headers };
    return app.request(path, { ...init, headers: all }, { incoming: { socket } });
  }
  const get = (path: string, origin?: Origin) => call(path, {}, origin);
  function post(path: string, body: unknown, origin?: Origin) {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    return call(
      path,
      { method: 'POST', body: text, headers: { 'content-type': 'application/json' } },
      origin,
    );
  }
  async function pairedCookie() {
    const reply = await post('/api/pair', { token: issueToken(home, new Date()) });
    return reply.headers.get('set-cookie')?.split(';')[0] ?? '';
  }
  return { get, post, pairedCookie, read: async (path: string) => (await get(path)).json() };
}

export async function sampleApp(t: ExecutionContext) {
  const world = await sampleHome(t);
  const log = () => recentMessages(world.home, 'export', 100);
  return { ...world, log, app: await withoutSocket(t, world.home) };
}
