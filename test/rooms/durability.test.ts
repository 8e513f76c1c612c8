// Many writers, kills at every step, and disks that fail, against the real command line.
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import test from 'ava';
import { isRinging } from '../../src/messages/bell.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { withRoom, withSamples } from '../support/in-process.ts';

const PRELOAD = fileURLToPath(new URL('../support/disk-fault.cjs', import.meta.url));
const faulty = (fault) => ({ env: { NODE_OPTIONS: `--require "${PRELOAD}"`, DISK_FAULT: fault } });

test.serial('30 writers, some killed, lose no acknowledged write and share no id', async (t) => {
  const { box, rooms, json, status } = await withRoom(t);
  await rooms('add shop Shared');
  const commands = [
    (text) => ['add', 'shop', text],
    (text) => ['log', 'shop', 'T01', text],
    (text) => ['tell', 'shop', text],
  ];
  const writers = Array.from({ length: 30 }, async (_, writer) => {
    const text = `writer-${writer}.`;
    // Each of these dies at another step of its write, while it holds the lock.
    const options = writer % 4 === 0 ? faulty(`kill:${1 + (writer % 5)}`) : {};
    return { text, ...(await box.run(commands[writer % 3](text), options)) };
  });
  const outcomes = await Promise.all(writers);
  const acknowledged = outcomes.filter(({ code }) => code === 0);
  t.true(acknowledged.length >= 22 && outcomes.some(({ code }) => code === null));

  await rooms('sweep');
  const { ready, warnings } = await status('shop');
  const items = await Promise.all(ready.map((id) => json(`show shop ${id}`)));
  const messages = await json('messages shop');
  const record = JSON.stringify([
    items.map(({ title, sections }) => [title, sections.Log]),
    messages,
  ]);
  for (const { text } of acknowledged) t.is(record.split(text).length, 2, text);
  t.deepEqual(warnings, []);
  t.deepEqual(
    messages.map(({ id }) => id),
    messages.map((_, index) => index + 1),
  );
});

/** Fails an answer at each of its steps in turn, until one runs to the end. */
async function atEveryStep(t, fault, checkFailure) {
  const fates = new Set();
  for (let step = 1; ; step++) {
    const { box, home, rooms, json, read } = await withSamples(t);
    await rooms('rf export new Gzip --touches FR1');
    await rooms('rf export RF02 review');
    const before = [read('export', 'D06'), read('export', 'RF02')];
    const outcome = await box.run(['answer', 'export', 'D06', 'a'], faulty(`${fault}:${step}`));
    await rooms('log export T02 next');

    const isRecorded = (await json('show export D06')).fields.status === 'final';
    const announced = (await json('messages export')).filter(({ event }) => event === 'answered');
    const state = [announced.length, isRinging(new Mailbox(home, 'export', 'lead').bell)];
    t.deepEqual(state, isRecorded ? [1, true] : [0, false], `step ${step}`);
    if (isRecorded) t.regex(read('export', 'RF02'), /status: agreed/);
    else t.deepEqual([read('export', 'D06'), read('export', 'RF02')], before);
    if (outcome.code === 0) return t.deepEqual([isRecorded, fates.size], [true, 2]);
    fates.add(isRecorded);
    checkFailure(outcome, box);
  }
}

test.serial('a kill at any step leaves an answer absent, or recorded and announced once', (t) =>
  atEveryStep(t, 'kill', ({ code }) => t.is(code, null)),
);

test.serial('a disk that fills at any step gives a clear error and damages no file', (t) =>
  atEveryStep(t, 'ENOSPC', ({ code, stderr }, box) => {
    t.is(code, 1);
    t.regex(stderr, /^rooms: .*the disk is full. Free some space.*\n$/);
    t.false(readdirSync(box.home, { recursive: true }).some((file) => file.endsWith('.tmp')));
  }),
);

test.serial('a read-only home can be read, and says why it cannot be written', async (t) => {
  const { box, read } = await withSamples(t);
  const before = read('export', 'T02');
  t.is((await box.run(['status'], faulty('EROFS:1'))).code, 0);
  const { code, stderr } = await box.run(['log', 'export', 'T02', 'more'], faulty('EROFS:1'));
  t.is(code, 1);
  t.regex(stderr, /read-only file system.*permissions/);
  t.is(read('export', 'T02'), before);
});
