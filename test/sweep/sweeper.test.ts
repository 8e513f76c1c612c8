import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { PROGRAM } from '../../bin/dispatch.ts';
import { isLocked } from '../../src/base/locks.ts';
import { HOUR, MINUTE, stamp } from '../../src/base/time.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { locks } from '../../src/state/locks.ts';
import { reviveSweeper } from '../../src/sweep/revive.ts';
import { sweepUntil } from '../../src/sweep/sweeper.ts';
import { withRoom, withSamples } from '../support/in-process.ts';
import { until } from '../support/until.ts';

const dueIn = (ms) => (text) =>
  text.replace(/^due: .*/m, `due: ${stamp(new Date(Date.now() + ms))}`);
const minutesLeft = (card) => (Date.parse(card.fields.due) - Date.now()) / MINUTE;

function keepSweeping(t, home) {
  const stop = new AbortController();
  const ended = sweepUntil(home, PROGRAM.loadFrontEnds, stop.signal);
  t.teardown(() => {
    stop.abort();
    return ended;
  });
}

test('a sweep by hand applies a due default, once', async (t) => {
  const { rooms, json, rewrite } = await withSamples(t);
  await rooms('sweep');
  t.deepEqual(await json('messages export'), []);
  rewrite('export', 'D03', dueIn(-HOUR));
  await rooms('sweep');
  await rooms('sweep');
  t.like(await json('show export D03'), { answer: { choice: 'a', by: 'default', by_hand: false } });
  t.like(await json('messages export'), [
    { from: 'rooms', to: 'lead', event: 'defaulted' },
    undefined,
  ]);
});

test('no default applies in a paused room, and resuming gives 30 more minutes', async (t) => {
  const { rooms, json, rewrite } = await withSamples(t);
  await rooms('pause export');
  rewrite('export', 'D03', dueIn(-HOUR));
  await rooms('sweep');
  await rooms('resume export');
  await rooms('sweep');
  const card = await json('show export D03');
  t.is(card.fields.status, 'provisional');
  t.true(minutesLeft(card) > 27);
});

test('a wait that was slept through starts again, and one that runs out applies', async (t) => {
  const { home, json, rewrite } = await withSamples(t);
  const card = () => json('show export D03');
  rewrite('export', 'D03', dueIn(-8 * HOUR));
  keepSweeping(t, home);
  await until('more time', async () => minutesLeft(await card()) > 27);
  t.is((await card()).fields.status, 'provisional');
  rewrite('export', 'D03', dueIn(-MINUTE));
  t.truthy(await until('the default', async () => (await card()).answer));
});

test('the sweeper starts by itself, commits, mirrors and ends', async (t) => {
  const { box, home } = await withRoom(t);
  const mirror = box.folder('mirror.git');
  box.git(mirror, 'init', '--bare');
  box.git(box.home, 'remote', 'add', 'origin', mirror);
  // No identity, a signing key that cannot work and a hook that refuses: none may matter.
  box.write(join(box.user, '.gitconfig'), '[user]\nuseConfigOnly=true\n[commit]\ngpgsign=true\n');
  box.write(join(box.home, '.git/hooks/pre-commit'), '#!/bin/sh\nexit 1\n', 0o755);
  box.configure({ commitDebounceMs: 100 });

  await box.run(['add', 'shop', 'First'], { env: { ROOMS_SWEEPER: '' } });
  await until('the push', () => existsSync(join(mirror, 'refs/heads/main')));
  await until('the sweeper to end', () => !isLocked(locks.sweeper(home)));
  const files = box.git(mirror, 'ls-tree', '-r', '--name-only', 'main').split('\n');
  t.deepEqual(files, [
    '.gitignore',
    'shop/BRIEF.md',
    'shop/items/T01-first.md',
    'shop/now-head.md',
  ]);
});

test('a mirror that fails is a warning until it works', async (t) => {
  const { box, rooms, status } = await withRoom(t);
  box.git(box.home, 'remote', 'add', 'origin', join(box.root, 'mirror.git'));
  await rooms('sweep');
  t.regex((await status('shop')).warnings.join(), /mirror failed/);
  t.is(box.git(box.home, 'status', '--porcelain'), '');
  box.git(box.folder('mirror.git'), 'init', '--bare');
  await rooms('sweep');
  t.deepEqual((await status('shop')).warnings, []);
});

test('a call that is going ahead brings a dead sweeper back', async (t) => {
  const { box, home, rooms, json, rewrite } = await withSamples(t);
  box.configure({ commitDebounceMs: 0 });
  await rooms('set export BRIEF lead=none');
  const justAsked = (text) => text.replace(/^opened: .*/m, `opened: ${stamp(new Date())}`);
  rewrite('export', 'D03', (text) => dueIn(-MINUTE)(justAsked(text)));
  reviveSweeper({ ...home, env: { ...home.env, ROOMS_SWEEPER: '' } }, await readSnapshot(home));
  t.truthy(await until('the default', async () => (await json('show export D03')).answer));
  await until('the sweeper to end', () => !isLocked(locks.sweeper(home)));
});
