// What goes wrong in one room stays in that room. `alpha` is swept before `beta`.
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { PROGRAM } from '../../bin/dispatch.ts';
import { MINUTE, stamp } from '../../src/base/time.ts';
import { readNotices } from '../../src/snapshot/notices.ts';
import { sweepOnce, sweepUntil } from '../../src/sweep/sweeper.ts';
import { inProcess } from '../support/in-process.ts';
import { until } from '../support/until.ts';

const SWEEPS = {
  'the sweeper': (home, signal) => sweepUntil(home, PROGRAM.loadFrontEnds, signal),
  'a sweep by hand': (home) => sweepOnce(home, PROGRAM.loadFrontEnds),
};

for (const [who, sweep] of Object.entries(SWEEPS)) {
  test.serial(`${who} applies a room's default although the room before it fails`, async (t) => {
    const { home, rooms, json, rewrite } = await inProcess(t);
    const due = `due: ${stamp(new Date(Date.now() - MINUTE))}`;
    for (const room of ['alpha', 'beta']) {
      await rooms(`new ${room} Shop --no-repo`);
      await rooms(`ask ${room} 'Sort by date?' -o Yes -o No --default a --due 90m`);
      rewrite(room, 'D01', (text) => text.replace(/^due: .*/m, due));
    }
    const write = (path, content) =>
      path.startsWith('alpha/')
        ? Promise.reject(new Error('The folder is read-only.'))
        : home.storageBackend.write(path, content);
    const stop = new AbortController();
    const sweeping = sweep(
      { ...home, storageBackend: { ...home.storageBackend, write } },
      stop.signal,
    );
    try {
      await until("beta's default", async () => (await json('show beta D01')).answer);
      await until('the notice', () => readNotices(home).length > 0);
    } finally {
      stop.abort();
      await sweeping;
    }
    t.like(await json('show alpha D01'), { fields: { status: 'provisional' } });
    t.is(readNotices(home).length, 1);
    t.regex(readNotices(home).join(), /^Trouble applying due defaults in alpha: .*read-only/);

    await rooms('sweep');
    t.like(await json('show alpha D01'), { answer: { by: 'default' } });
    t.deepEqual(readNotices(home), []);
  });

  test.serial(`${who} starts a room's queue while the room before it bootstraps`, async (t) => {
    const { box, home, rooms, status } = await inProcess(t);
    const [hold, begun] = [join(box.root, 'hold'), join(box.root, 'begun')];
    const bootstrap = `while [ -e ${hold} ]; do touch ${begun}; sleep 0.1; done`;
    const teams = { alpha: `repo: { bootstrap: "${bootstrap}" }`, beta: 'repo: { base: main }' };
    const backends = { idle: { command: ['sleep', '600'] } };
    box.configure({ backends, hallMonitor: { maxThreads: 1 } });
    for (const [room, team] of Object.entries(teams)) {
      box.write(join(box.repo(room), '.rooms/team.yaml'), team);
      await rooms(`new ${room} Shop`);
      await rooms(`check ${room} --approve`);
      for (const title of ['One', 'Two'])
        await rooms(`add ${room} ${title} --acc Works --in README.md`);
      t.regex(await rooms(`spawn ${room} --ready --backend idle`), /T02: queued/);
      await rooms(`drop ${room} T01 Unwanted`);
    }
    const isMoving = async (room) => (await status(room)).moving.includes('T02');

    box.write(hold, '');
    const stop = new AbortController();
    const sweeping = sweep(home, stop.signal);
    try {
      await until("alpha's bootstrap", () => existsSync(begun));
      await until("beta's worker", () => isMoving('beta'));
      t.false(await isMoving('alpha'));
    } finally {
      rmSync(hold);
      stop.abort();
      await sweeping;
    }
    t.true(await isMoving('alpha'));
  });
}
