import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { tell } from '../../src/actions/rooms/tell.ts';
import { MINUTE } from '../../src/base/time.ts';
import { issueToken, revokeAll, TOKEN_MINUTES } from '../../src/phone/tokens.ts';
import { type Origin, sampleHome, withoutSocket } from '../support/page.ts';

const ANSWER = '/api/cards/export/D02/answer';
const TAILNET = { host: 'box.tail1234.ts.net', 'x-forwarded-for': '100.64.0.2' };
const LISTED = { ...TAILNET, 'tailscale-user-login': 'Owner@example.com' };
const USERS = { ROOMS_USERS: 'other@example.com, owner@example.com' };
const NETWORK = { from: '192.0.2.7', to: '192.0.2.1', headers: { host: '192.0.2.1:8787' } };

type Row = Origin & { env?: NodeJS.ProcessEnv; paired?: boolean; gets: string | undefined };

const ROWS: Record<string, Row> = {
  loopback: { gets: 'limited' },
  'loopback over IPv6': { from: '::1', headers: { host: '[::1]:8787' }, gets: 'limited' },
  'loopback on a dual-stack socket': { from: '::ffff:127.0.0.1', gets: 'limited' },
  'loopback while users are listed': { env: USERS, gets: 'limited' },
  'loopback that is not trusted': { env: { ROOMS_TRUST_LOOPBACK: '0' }, gets: undefined },
  'loopback with a proxy header': { headers: { 'x-forwarded-for': '100.64.0.2' }, gets: undefined },
  'loopback with a Forwarded header': { headers: { forwarded: 'for=_x' }, gets: undefined },
  'loopback under a tailnet name': { headers: { host: TAILNET.host }, gets: undefined },
  'a listed Tailscale user': { env: USERS, headers: LISTED, gets: 'full' },
  'an unlisted Tailscale user': {
    env: USERS,
    headers: { ...TAILNET, 'tailscale-user-login': 'guest@example.com' },
    gets: undefined,
  },
  'a Tailscale user when none is listed': { headers: LISTED, gets: undefined },
  'the Tailscale header from the network': {
    ...NETWORK,
    env: USERS,
    headers: LISTED,
    gets: undefined,
  },
  'a paired device on the network': { ...NETWORK, paired: true, gets: 'full' },
  'a paired device behind a proxy': { headers: TAILNET, paired: true, gets: 'full' },
  'a signed-in browser on untrusted loopback': {
    env: { ROOMS_TRUST_LOOPBACK: '0' },
    paired: true,
    gets: 'full',
  },
  'a stranger on the network': { ...NETWORK, gets: undefined },
  'a stranger who says localhost': { from: NETWORK.from, gets: undefined },
  'a foreign Host': { headers: { host: 'example.com' }, gets: undefined },
  'a foreign Host on a paired device': {
    headers: { host: 'example.com' },
    paired: true,
    gets: undefined,
  },
  'a Host that only looks like a tailnet': {
    env: USERS,
    headers: { ...LISTED, host: 'a.ts.net.example.com' },
    gets: undefined,
  },
  'a Host that only looks like loopback': {
    headers: { host: '127.0.0.1.example.com' },
    gets: undefined,
  },
  'a paired device when read-only': { env: { ROOMS_READONLY: '1' }, paired: true, gets: 'read' },
};

for (const [name, { env, paired, gets, ...origin }] of Object.entries(ROWS)) {
  test.serial(`${name} gets ${gets ?? 'no'} access`, async (t) => {
    const { home, show } = await sampleHome(t, env);
    const app = await withoutSocket(t, home);
    if (paired) origin.headers = { ...origin.headers, cookie: await app.pairedCookie() };

    for (const path of ['/', '/api/rooms', '/api/cards/export/D02', '/api/events']) {
      t.is((await app.get(path, origin)).status, gets ? 200 : 403, path);
    }
    t.is((await (await app.get('/api/inbox', origin)).json()).access, gets);
    const mayWrite = gets === 'full' || gets === 'limited';
    t.is((await app.post(ANSWER, { choice: 'a' }, origin)).status, mayWrite ? 202 : 403);
    t.is((await show('D02')).fields.status, mayWrite ? 'final' : 'open');
  });
}

test.serial(
  'a stranger gets a page that says how to get in, and nothing from a record',
  async (t) => {
    const app = await withoutSocket(t, (await sampleHome(t)).home);
    const reply = await app.get('/', NETWORK);
    const html = await reply.text();
    t.regex(html, /rooms serve --pair/);
    t.notRegex(html, /JSON export/);
    const policy = reply.headers.get('content-security-policy') ?? '';
    t.regex(policy, /^default-src 'none'.*frame-ancestors 'none'/);
    t.notRegex(policy, /unsafe/);
  },
);

test.serial(
  'plain loopback may not answer what only the owner answers, by either route',
  async (t) => {
    const { box, home } = await sampleHome(t);
    const card = (id: string, fields: string) =>
      box.write(
        join(box.home, `export/decisions/${id}-x.md`),
        `---\nid: ${id}\n${fields}\n---\n## Options\na) Yes\nb) No\n`,
      );
    const app = await withoutSocket(t, home);
    card('D08', 'type: land');
    card('D09', 'source: team.yaml');
    card('D10', 'source: budget');
    card('D11', 'type: prd');
    card('D12', 'source: team meeting');
    const answers = ['D08', 'D09', 'D10', 'D11', 'Q01'].map((id) => `${id}/answer`);
    for (const path of [...answers, 'd8/stop', 'D10/stop', '%20q1/stop']) {
      const reply = await app.post(`/api/cards/export/${path}`, { choice: 'b' });
      t.is(reply.status, 403, path);
      t.regex((await reply.json()).error, /sign-in link/);
    }
    t.is((await app.post('/api/cards/export/D12/answer', { choice: 'b' })).status, 202);
    const headers = { cookie: await app.pairedCookie() };
    t.is(
      (await app.post('/api/cards/export/D08/answer', { choice: 'b' }, { headers })).status,
      202,
    );
  },
);

test.serial('the name in page.url is served', async (t) => {
  const { box, home } = await sampleHome(t);
  const app = await withoutSocket(t, home);
  const headers = { host: 'rooms.example.com', cookie: await app.pairedCookie() };
  t.is((await app.get('/api/inbox', { headers })).status, 403);
  box.configure({ page: { url: 'https://Rooms.example.com/inbox' } });
  t.is((await app.get('/api/inbox', { headers })).status, 200);
});

test.serial('a write needs JSON and our own Origin', async (t) => {
  const { home, show } = await sampleHome(t);
  const app = await withoutSocket(t, home);
  const send = (headers: Record<string, string>) => app.post(ANSWER, { choice: 'a' }, { headers });
  for (const origin of ['https://example.com', 'http://localhost:9999', 'null', '']) {
    t.is((await send({ origin })).status, 403, origin);
  }
  for (const type of [
    'text/plain',
    'application/x-www-form-urlencoded',
    'text/plain; application/json',
  ]) {
    t.is((await send({ 'content-type': type })).status, 415, type);
  }
  t.is((await show('D02')).fields.status, 'open');
  const ours = {
    origin: 'http://localhost:8787',
    'content-type': 'application/json; charset=utf-8',
  };
  t.is((await send(ours)).status, 202);
});

test.serial('a token pairs one device, once, and neither secret is stored', async (t) => {
  const { home } = await sampleHome(t);
  const app = await withoutSocket(t, home);
  const token = issueToken(home, new Date());
  const headers = { ...TAILNET, origin: `https://${TAILNET.host}` };
  const stored = () =>
    readdirSync(home.state, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => name + readFileSync(join(parentPath, name)))
      .join();
  t.false(stored().includes(token));

  const replies = await Promise.all(
    [1, 2, 3].map(() => app.post('/api/pair', { token }, { headers })),
  );
  t.deepEqual(replies.map(({ status }) => status).sort(), [200, 403, 403]);
  const cookie = replies.find(({ ok }) => ok)?.headers.get('set-cookie') ?? '';
  t.regex(cookie, /HttpOnly; Secure; SameSite=Lax/);
  t.false(stored().includes(/=([^;]+)/.exec(cookie)?.[1] ?? ''));
});

test.serial('an old or made-up token pairs nothing', async (t) => {
  const { home } = await sampleHome(t);
  const app = await withoutSocket(t, home);
  const old = issueToken(home, new Date(Date.now() - TOKEN_MINUTES * MINUTE));
  for (const token of [old, 'made-up', '', '../devices']) {
    const reply = await app.post('/api/pair', { token }, NETWORK);
    t.is(reply.status, 403);
    t.is(reply.headers.get('set-cookie'), null);
  }
});

test.serial('unpairing shuts a device out, ends its stream and voids open tokens', async (t) => {
  const { home, context } = await sampleHome(t);
  const app = await withoutSocket(t, home);
  const phone = { ...NETWORK, headers: { ...NETWORK.headers, cookie: await app.pairedCookie() } };
  const stream = await app.get('/api/events', phone);
  const token = issueToken(home, new Date());

  revokeAll(home);
  await tell(context, { room: 'export', text: 'Something changed.' });
  t.regex(await stream.text(), /^event: change/);
  t.is((await app.get('/api/inbox', phone)).status, 403);
  t.is((await app.post('/api/pair', { token })).status, 403);
});
