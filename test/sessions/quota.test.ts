// The quota, from status-line input to the queue.
import test from 'ava';
import { HOUR } from '../../src/base/time.ts';
import { SWEEP } from '../../src/change/actor.ts';
import { answerHook } from '../../src/hooks/answer.ts';
import { readQuota, recordQuota } from '../../src/sessions/quota.ts';
import { readRoomView } from '../../src/snapshot/snapshot.ts';
import { queueDuty } from '../../src/sweep/queue.ts';
import { inProcess } from '../support/in-process.ts';

const inHours = (hours: number) => Math.round((Date.now() + hours * HOUR) / 1000);
const window = (used_percentage: unknown, hours: number) => ({
  used_percentage,
  resets_at: inHours(hours),
});

test.serial('a window near its end holds the queue until it resets', async (t) => {
  const { box, home, clock, contextOf, rooms, json, status } = await inProcess(t);
  box.configure({ backends: { idle: { command: ['sleep', '600'] } } });
  box.repo('shop');
  await rooms('new shop Shop');
  for (const title of ['One', 'Two']) await rooms(`add shop ${title} --acc Works --in README.md`);
  const report = (rate_limits: unknown) =>
    answerHook(home, 'status-line', { session_id: 'talk', rate_limits });

  for (const nonsense of [
    null,
    'x',
    { five_hour: window('93', 2) },
    { five_hour: window(93, 1e12) },
  ])
    await report(nonsense);
  t.is((await status('shop')).quota, undefined);

  const five_hour = window(93.4, 2);
  await report({ five_hour, seven_day: window(41, 72) });
  const line =
    /Quota used: five-hour 93%, resets in 2h · weekly 41%, resets in 3d · new workers wait/;
  t.regex(await rooms('status'), line);
  t.regex(await rooms('ls'), line);
  t.notRegex(await rooms('status --brief'), line);
  t.regex(await rooms('spawn shop T01'), /T01: queued: the five-hour quota is 93% used/);
  t.regex(await rooms('spawn shop T02 --backend idle'), /T02: started/);
  await rooms('stop shop T02 --force');
  await rooms('drop shop T02 Unwanted');
  const quota = {
    five_hour: { used_percentage: 93.4, holds_queue: true },
    seven_day: { holds_queue: false },
  };
  t.like(await status('shop'), { status: 'waiting_outside', quota });
  t.is((await rooms('ls')).match(/ROOM|T01/g)?.length, 2);
  t.like((await json('ls'))[0], { queued: true, quota });
  t.regex(await rooms('status shop --yield'), /T01 is queued: the five-hour quota is 93% used/);

  const sweep = async () => {
    const view = await readRoomView(home, 'shop');
    return queueDuty.run({ context: contextOf(SWEEP), view, byHand: true, wokeUp: false });
  };
  t.deepEqual(await sweep(), { nextAt: new Date(five_hour.resets_at * 1000) });
  t.true((await json('ls'))[0].queued);

  // A start is tried, and fails for want of the program.
  box.env.CLAUDE_ROOMS_CLAUDE = home.env.CLAUDE_ROOMS_CLAUDE = '/no/claude';
  clock.ahead = 2 * HOUR + 1000;
  await sweep();
  t.regex(await rooms('messages shop'), /T01 left the queue without starting/);

  clock.ahead = 0;
  t.regex(await rooms('do Three --apart'), /queued in .*: the five-hour quota is 93% used/);
});

test.serial("an idle session's old report does not lower the quota", async (t) => {
  const { home } = await inProcess(t);
  const start = Date.now();
  const after = (usedPercent: number, hours: number, isFresh = false) => {
    recordQuota(home, { five_hour: { usedPercent, resetsAt: start + hours * HOUR } }, isFresh);
    return readQuota(home)?.five_hour?.used_percentage;
  };
  t.deepEqual(
    [
      after(50, 1),
      after(40, 1),
      after(60, 1),
      after(99, -1, true),
      after(2, 5),
      after(70, 1),
      after(1, 3, true),
    ],
    [50, 50, 60, 60, 2, 2, 1],
  );
});
