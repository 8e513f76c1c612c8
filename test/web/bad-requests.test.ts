import { join } from 'node:path';
import test from 'ava';
import { listen, sampleApp } from '../support/page.ts';

const D02 = '/api/cards/export/D02';

test.serial('ids cannot leave the home', async (t) => {
  const { app, box } = await sampleApp(t);
  box.write(join(box.user, 'BRIEF.md'), '---\ntitle: private words\n---\n');
  box.write(join(box.user, 'decisions/D02-x.md'), '---\nid: D02\ntitle: private words\n---\n');
  const places = [
    '..%2F/BRIEF',
    'export%2F..%2F../D02',
    'export/..%2F..%2FBRIEF',
    '.state/D02',
    'export%00/D02',
    'export/%ZZ',
    'export/constructor',
  ];
  for (const place of places) {
    const [room] = place.split('/');
    const replies = await Promise.all([
      ...['', '/document', '/diff'].map((route) => app.get(`/api/cards/${place}${route}`)),
      app.post(`/api/cards/${place}/answer`, { choice: 'a' }),
      app.get(`/api/rooms/${room}/sessions/..%2F..%2Fx`),
    ]);
    for (const reply of replies) {
      t.true([400, 404].includes(reply.status), `${place}: ${reply.status}`);
      t.notRegex(await reply.text(), /private words/);
    }
  }
});

test.serial('a malformed body is refused in one line, and changes nothing', async (t) => {
  const { app, log } = await sampleApp(t);
  const bodies = [
    '{',
    '[]',
    'null',
    '"a"',
    '{"choice":1}',
    '{"choice":"z"}',
    '{"choice":"a","note":{}}',
    '['.repeat(30_000) + ']'.repeat(30_000),
  ];
  for (const body of bodies) {
    const reply = await app.post(`${D02}/answer`, body);
    t.is(reply.status, 400, body.slice(0, 30));
    t.regex((await reply.json()).error, /^.+\.$/);
  }
  t.is((await app.post('/api/rooms/export/pause', { paused: 'yes' })).status, 400);
  t.deepEqual(log(), []);
});

test.serial('a body over 64 KiB gets 413, with or without a length', async (t) => {
  const { home, log } = await sampleApp(t);
  const { url } = await listen(t, home);
  const text = JSON.stringify({ choice: 'a', note: 'x'.repeat(65_536) });
  for (const body of [text, new Blob([text]).stream()]) {
    const request = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
      duplex: 'half',
    } as const;
    t.is((await fetch(new URL(`${D02}/answer`, url), request)).status, 413);
  }
  t.deepEqual(log(), []);
});
