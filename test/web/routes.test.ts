import { join } from 'node:path';
import test from 'ava';
import { answerCard } from '../../src/actions/cards/answer.ts';
import { replyOnCard } from '../../src/actions/cards/discuss.ts';
import { setFields } from '../../src/actions/rooms/set.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { sampleApp, withoutSocket } from '../support/page.ts';

const D02 = '/api/cards/export/D02';
const idsOf = (cards: { room: string; id: string }[]) =>
  cards.map(({ room, id }) => `${room}/${id}`);

test.serial('the inbox has the cards in rank order, and the rooms counted by status', async (t) => {
  const { app } = await sampleApp(t);
  const inbox = await app.read('/api/inbox');
  t.deepEqual(idsOf(inbox.cards), ['export/D02', 'export/A01', 'search/A01']);
  t.deepEqual(idsOf(inbox.going_ahead), ['export/D03']);
  t.like(inbox, { count: 3, pulse: { done: 1, moving: 0 }, waiting_on_team: [] });
  t.like(inbox.cards[0], { kind: 'decision', hard_to_undo: true, pick: { key: 'a' } });
});

test.serial('rooms, one room and any record can be read', async (t) => {
  const { app, box, home } = await sampleApp(t);
  t.like(await app.read('/api/rooms'), { rooms_home: box.home, rooms: { length: 3 } });
  t.like(await app.read('/api/rooms/export'), {
    room: 'export',
    items: [
      { id: 'T01', state: 'done' },
      { id: 'T02', standing: 'waits for D02' },
    ],
    plan: { holds: { T02: 'D02' } },
  });
  t.like(await app.read('/api/cards/export/t1'), { id: 'T01', fields: { state: 'done' } });
  t.like(await app.read(D02), { kind: 'decision', fields: { status: 'open' } });

  // Scripts know `standing` in the first release's words, whatever the page calls the stage.
  const standings = { doing: 'doing', review: 'in review', done: 'done', dropped: 'dropped' };
  for (const [index, state] of Object.keys(standings).entries()) {
    const id = `T1${index}`;
    const text = `---\nid: ${id}\ntitle: A step\nstate: ${state}\n---\n`;
    box.write(`${box.home}/search/items/${id}-a-step.md`, text);
  }
  const { items } = await (await withoutSocket(t, home)).read('/api/rooms/search');
  t.deepEqual(
    items.slice(1).map(({ standing }: { standing: string }) => standing),
    Object.values(standings),
  );
});

test.serial('a repeated client_id gets the same receipt, even from a new server', async (t) => {
  const { app, home, log } = await sampleApp(t);
  const body = { choice: 'b', note: 'Größe 大', client_id: 'one' };
  const restarted = await withoutSocket(t, home);
  const replies = await Promise.all(
    [app, app, restarted].map((it) => it.post(`${D02}/answer`, body)),
  );
  for (const reply of replies) {
    t.is(reply.status, 202);
    t.deepEqual(await reply.json(), { receipt_id: 'export.1' });
  }
  t.like(log(), { length: 1, 0: { from: 'owner', to: 'lead', about: 'D02' } });
  t.regex(log()[0]?.text ?? '', /Größe 大/);
  t.is((await app.read('/api/inbox')).count, 2);
});

test.serial('a receipt goes from saved to told to read', async (t) => {
  const { app, home } = await sampleApp(t);
  const { receipt_id } = await (await app.post(`${D02}/answer`, { choice: 'a' })).json();
  const receipts = () => app.read(`/api/receipts?ids=${receipt_id},export.99,../x.1`);
  const mailbox = new Mailbox(home, 'export', 'lead');
  t.like(await receipts(), [
    { delivery: 'saved' },
    { delivery: 'unknown' },
    { delivery: 'unknown' },
  ]);
  await mailbox.take();
  t.like(await receipts(), [{ delivery: 'lead_told' }]);
  await mailbox.confirm();
  t.like(await receipts(), [{ delivery: 'lead_read' }]);
});

test.serial('if_match takes a version or a time, and refuses a card that changed', async (t) => {
  const { app, context, show } = await sampleApp(t);
  const seen = await app.read(D02);
  await setFields(context, { room: 'export', id: 'D02', fields: { title: 'Another question?' } });
  for (const path of ['answer', 'stop']) {
    for (const if_match of [seen.version, seen.updated]) {
      const reply = await app.post(`${D02}/${path}`, { choice: 'a', if_match });
      t.is(reply.status, 409);
      t.like(await reply.json(), { changed: true });
    }
  }
  const if_match = (await show('D02')).fields.updated;
  t.is((await app.post(`${D02}/answer`, { choice: 'a', if_match })).status, 202);
});

test.serial(
  'the phone and the dashboard at once give one answer, and the loser is told',
  async (t) => {
    const { app, context, log, show } = await sampleApp(t);
    const [phone, dashboard] = await Promise.all([
      Promise.resolve(app.post(`${D02}/answer`, { choice: 'a' })).then((reply) => reply.json()),
      answerCard(context, { room: 'export', id: 'D02', choice: 'b' }),
    ]);
    const { choice } = (await show('D02')).answer ?? {};
    const [winner, loser] = choice === 'a' ? [phone, dashboard] : [dashboard, phone];
    t.is(winner.receipt_id, 'export.1');
    t.like(loser, { already: true, choice, by: 'human' });
    t.is(log().length, 1);
    const late = await app.post(`${D02}/answer`, { choice: 'a' });
    t.deepEqual(await late.json(), { already: true, choice, by: 'human' });
  },
);

test.serial('a question hands the card to the lead, and the reply joins its thread', async (t) => {
  const { app, context } = await sampleApp(t);
  t.is((await app.post(`${D02}/question`, { text: 'Why not both?' })).status, 202);
  t.deepEqual(idsOf((await app.read('/api/inbox')).waiting_on_team), ['export/D02']);
  await replyOnCard(context, { room: 'export', id: 'D02', text: 'One is enough.' });
  t.like((await app.read('/api/rooms/export')).threads, [
    { message: { kind: 'question', delivery: 'saved' }, replies: [{ kind: 'answer' }] },
  ]);
});

test.serial('stop makes an open card, or takes a choice', async (t) => {
  const { app, show } = await sampleApp(t);
  t.is((await app.post('/api/cards/export/D03/stop', '')).status, 202);
  t.true(idsOf((await app.read('/api/inbox')).cards).includes('export/D03'));
  t.is((await app.post('/api/cards/export/D03/stop', { choice: 'b', note: null })).status, 202);
  t.like((await show('D03')).answer, { choice: 'b' });
});

test.serial('the stream tells of an edit by hand', async (t) => {
  const { app, box } = await sampleApp(t);
  const events = (await app.get('/api/events')).body
    ?.pipeThrough(new TextDecoderStream())
    .getReader();
  await events?.read();
  box.write(join(box.home, 'export/decisions/P07-x.md'), '---\nid: P07\ntitle: By hand?\n---\n');
  do t.regex((await events?.read())?.value ?? '', /^event: change\ndata: \{.*\}\n\n$/);
  while ((await app.read('/api/inbox')).count === 3);
});

test.serial('the page is one file under 30 KB gzipped, with a manifest and icons', async (t) => {
  const { app } = await sampleApp(t);
  const page = await app.get('/', { headers: { 'accept-encoding': 'gzip, br' } });
  t.is(page.headers.get('content-encoding'), 'gzip');
  t.true((await page.arrayBuffer()).byteLength < 30_000);
  const { icons, display } = await app.read('/manifest.webmanifest');
  t.is(display, 'standalone');
  for (const { src, type } of icons)
    t.is((await app.get(`/${src}`)).headers.get('content-type'), type);
});
