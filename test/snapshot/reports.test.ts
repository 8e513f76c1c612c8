import { rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { describeRoom } from '../../bin/commands/rooms/status-text.ts';
import { parseRecord } from '../../src/room/parse-record.ts';
import { assembleRoom } from '../../src/room/room.ts';
import { readReports, watchesClock } from '../../src/snapshot/reports.ts';
import { NO_RUNTIME } from '../../src/snapshot/runtime.ts';
import { viewOf } from '../../src/snapshot/snapshot.ts';
import { summaryOf } from '../../src/snapshot/summary.ts';
import { withRoom } from '../support/in-process.ts';
import { until } from '../support/until.ts';

/** A room whose report has been kept. `look` says whether it had to be made again. */
async function withKeptReport(t) {
  const world = await withRoom(t);
  await world.rooms('add shop First');
  let made = 0;
  const describe = (view) => {
    made++;
    return { ready: summaryOf(view).ready, messages: view.lastMessageId };
  };
  async function look() {
    const before = made;
    const [report] = await readReports(world.home, undefined, { form: 'test', describe });
    return { ...report, isNew: made > before };
  }
  await until('the report to be kept', async () => !(await look()).isNew);
  t.like(await look(), { ready: ['T01'], isNew: false });
  return { ...world, look };
}

test('a kept report gives way to an edit', async (t) => {
  const { look, rewrite } = await withKeptReport(t);
  rewrite('shop', 'T01', (text) => text.replace('state: todo', 'state: done'));
  t.like(await look(), { ready: [], isNew: true });
});

test('a kept report gives way to a file that comes or goes', async (t) => {
  const { look, box, fileOf } = await withKeptReport(t);
  rmSync(fileOf('shop', 'T01'));
  t.deepEqual((await look()).ready, []);
  box.write(join(box.home, 'shop/items/T02.md'), '---\nstate: todo\n---\n');
  t.deepEqual((await look()).ready, ['T02']);
});

test('a kept report gives way to what happens outside the records', async (t) => {
  const { look, rooms } = await withKeptReport(t);
  await rooms('tell shop Hello');
  t.like(await look(), { messages: 1, isNew: true });
});

test('time changes nothing that status says of a room whose report is kept', (t) => {
  const time = fc.constantFrom('', '2026-03-02T14:05Z');
  const fields = (shape) =>
    fc.record(shape).map((values) => {
      const lines = Object.entries(values).map(([key, value]) => `${key}: ${value}\n`);
      return Buffer.from(`---\n${lines.join('')}cap_h: 1\n---\n## Options\na) Yes\nb) No\n`);
    });
  const files = fc.record({
    'now-head.md': fields({ waiting: fc.constantFrom('', 'a reply'), resume: time }),
    'items/T01.md': fields({
      state: fc.constantFrom('todo', 'doing', 'blocked', 'review', 'done'),
      agent: fc.constant('someone'),
      started: time,
      updated: time,
    }),
    'decisions/D01.md': fields({
      status: fc.constantFrom('open', 'provisional', 'final'),
      default: fc.constant('a'),
      due: time,
      opened: time,
    }),
  });
  const property = fc.property(files, (texts) => {
    const records = Object.entries(texts).map(([file, bytes]) => parseRecord(file, bytes, 'human'));
    const room = assembleRoom('shop', records);
    fc.pre(!watchesClock(room));
    const [early, late] = ['2026-03-01', '2027-03-01'].map((day) => {
      const view = viewOf(room, NO_RUNTIME, new Date(day));
      return JSON.stringify([describeRoom(view, 12), summaryOf(view)]);
    });
    return early === late;
  });
  t.notThrows(() => fc.assert(property, { seed: 1, numRuns: 200 }));
});
