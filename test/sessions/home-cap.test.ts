import test from 'ava';
import { Document } from '../../src/record/document.ts';
import { readBrief } from '../../src/room/brief.ts';
import { homeCap, inTurn, isUnderHomeCap } from '../../src/room/queue.ts';
import { inProcess } from '../support/in-process.ts';
import { withJobs } from '../support/jobs.ts';

test('the room with the fewest workers goes first, then the longest wait', (t) => {
  const load = (room: string, running: number, spare: number, ...times: number[]) => ({
    running,
    spare,
    waiting: times.map((since) => ({ room, name: `t${since}`, since })),
  });
  const line = inTurn([load('big', 0, 2, 3, 1, 2), load('busy', 2, 1, 0), load('job', 0, 4, 9)]);
  t.deepEqual(
    line.map(({ room, name }) => `${room}/${name}`),
    ['big/t1', 'job/t9', 'big/t2', 'busy/t0'],
  );
});

test('the cap holds across rooms, and the queue shows and moves in turn', async (t) => {
  const { rooms, json, status } = await withJobs(t, { maxAgents: 1 });
  const moving = async () => {
    await rooms('sweep');
    const all: { room: string; moving: string[] }[] = await json('status');
    return all.filter((each) => each.moving.length > 0).map(({ room }) => room);
  };
  await rooms('do One');
  t.regex(await rooms('do Two'), /T01 is queued in two/);
  await rooms('new shop Shop');
  t.like(await json('do Three'), { room: 'shop', queued: true });
  t.like(await status('shop'), {
    status: 'waiting_outside',
    sentence: 'T01 is queued, number 2 in line. Workers running: 1 of 1.',
    queued: [{ id: 'T01', place: 2 }],
  });
  t.deepEqual(await moving(), ['one']);

  // A newcomer does not take the free slot, and a paused room does not keep it.
  await rooms('drop one T01 Unwanted');
  t.like(await json('do Four --apart'), { queued: true });
  await rooms('pause two');
  t.deepEqual(await moving(), ['shop']);
  await rooms('resume two');
  await rooms('down shop --force');
  t.deepEqual(await moving(), ['shop', 'two']);
  t.like((await status('four')).queued, [{ place: 1 }]);
});

test('with no cap set, a led room is not held by the jobs that fill the home', async (t) => {
  const { home } = await inProcess(t);
  const brief = (lead: string) =>
    readBrief({ id: 'BRIEF', file: '', doc: new Document(`---\nlead: ${lead}\n---\n`) });
  t.deepEqual(
    [brief('none'), brief('')].map((each) => isUnderHomeCap(home.config(), each)),
    [true, false],
  );
  t.is(homeCap(home.config()), 10);
});
