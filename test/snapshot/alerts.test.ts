import test, { type ExecutionContext } from 'ava';
import { ask } from '../../src/actions/cards/ask.ts';
import { askBack, replyOnCard, stopCall } from '../../src/actions/cards/discuss.ts';
import { addItem } from '../../src/actions/items/add.ts';
import { closeRoom, pauseRoom, resumeRoom } from '../../src/actions/rooms/close.ts';
import { newRoom } from '../../src/actions/rooms/new.ts';
import { MINUTE } from '../../src/base/time.ts';
import { firstMemory, nextAlerts } from '../../src/snapshot/alerts.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { sampleHome } from '../support/page.ts';

const room = 'new';

async function setUp(t: ExecutionContext) {
  const { home, context } = await sampleHome(t);
  await newRoom(context, { name: room, title: 'New', repos: [] });
  const start = Date.now();
  let memory = firstMemory(await readSnapshot(home));
  /** Looks at the home so many minutes from the start. */
  async function look(minutes = 0) {
    const now = new Date(start + minutes * MINUTE);
    const step = nextAlerts(await readSnapshot(home, undefined, now), memory, now);
    memory = JSON.parse(JSON.stringify(step.memory));
    return { ...step, kinds: step.alerts.map(({ kind }) => kind) };
  }
  return { context, look, start };
}

test('what was there at the start is no news', async (t) => {
  const { look } = await setUp(t);
  t.deepEqual((await look(90)).alerts, []);
});

test('a card is told once, and again when the lead replies on it', async (t) => {
  const { context, look } = await setUp(t);
  const { id } = await ask(context, {
    room,
    question: 'Ready?',
    premise: true,
    urgent: 'a demo at 3',
  });
  t.deepEqual((await look()).alerts, [
    { kind: 'card', room, id, title: 'Ready?', body: 'new P01 · a demo at 3', urgent: true },
  ]);
  await askBack(context, { room, id, text: 'For what?' });
  t.deepEqual((await look()).kinds, []);
  await replyOnCard(context, { room, id, text: 'The demo.' });
  t.deepEqual((await look()).kinds, ['card']);
  t.deepEqual((await look()).kinds, []);
});

test('a default is told five minutes ahead, and stopping it is no news', async (t) => {
  const { context, look } = await setUp(t);
  const { id } = await ask(context, {
    room,
    question: 'Tabs?',
    options: ['Yes', 'No'],
    default: 'b',
    due: 60,
  });
  t.like(await look(53), { kinds: { length: 0 } });
  t.like((await look(56.5)).alerts, { length: 1, 0: { kind: 'default_soon', id } });
  t.deepEqual((await look(57)).kinds, []);
  await stopCall(context, { room, id });
  t.deepEqual((await look(58)).kinds, []);
});

test('a room is told once it has been stuck for a whole minute, each time', async (t) => {
  const { context, look, start } = await setUp(t);
  await addItem(context, { room, title: 'Work' });
  t.deepEqual((await look(0)).nextAt, new Date(start + MINUTE));
  t.deepEqual((await look(0.9)).kinds, []);
  t.deepEqual((await look(1)).kinds, ['stuck']);
  t.deepEqual((await look(9)).kinds, []);
  await pauseRoom(context, { room });
  await look(10);
  await resumeRoom(context, { room });
  t.deepEqual((await look(11)).kinds, []);
  t.deepEqual((await look(12)).kinds, ['stuck']);
});

test('a finished room is told once', async (t) => {
  const { context, look } = await setUp(t);
  await closeRoom(context, { room, outcome: 'Shipped' });
  t.like((await look()).alerts, [
    { kind: 'finished', title: 'New is finished', body: 'new · Shipped' },
  ]);
  t.deepEqual((await look()).kinds, []);
});
