import { cpSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import test from 'ava';
import { TreeStamp } from '../../src/base/tree-stamp.ts';
import { watchTree } from '../../src/base/watch-tree.ts';
import { LiveSnapshot } from '../../src/snapshot/live.ts';
import { RoomCache } from '../../src/snapshot/room-cache.ts';
import { withSamples } from '../support/in-process.ts';
import { until } from '../support/until.ts';

/** Resolves once the watcher is ready. */
async function following(t, replace = (_home) => ({})) {
  const world = await withSamples(t);
  const [reads, reported] = [[], []];
  const backend = { ...world.home.storageBackend, ...replace(world.home) };
  const read = (path, limit) => {
    reads.push(path);
    return backend.read(path, limit);
  };
  const watch = (onChange) =>
    backend.watch((path) => {
      reported.push(path);
      onChange(path);
    });
  const storageBackend = { ...backend, read, watch };
  const live = await LiveSnapshot.open({ ...world.home, storageBackend });
  t.teardown(() => live.close());
  await until('the watcher', () => reported.includes(''));
  await live.reread();
  const view = (name) => live.current.rooms.find(({ room }) => room.name === name);
  return { ...world, live, view, reads, reported };
}

const markDone = (text) => text.replace('state: todo', 'state: done');
const isDone = (live) =>
  live.current.rooms.some(
    ({ room }) => room.name === 'export' && room.records.get('T02').state === 'done',
  );

test('a change whose event was dropped is found by the next reread', async (t) => {
  const { box, live, fileOf, reported } = await following(t, ({ root }) => ({
    watch: (onChange) => watchTree(root, () => true, onChange, 100),
  }));
  // A write through a hard link in another folder raises no event in the watched one.
  const link = join(box.root, 'link.md');
  linkSync(fileOf('export', 'T02'), link);
  writeFileSync(link, markDone(readFileSync(link, 'utf8')));
  await until('the edit', () => isDone(live));
  t.false(reported.some((path) => path.includes('T02')));
});

test('a look at file times finds every kind of change, and nothing in a home at rest', async (t) => {
  const { box, fileOf } = await withSamples(t);
  const stamp = new TreeStamp(box.home, () => true);
  const changes = [
    () => writeFileSync(fileOf('export', 'T02'), 'In place'),
    () => box.write(join(box.home, 'export/items/T99-new.md'), 'New'),
    () => rmSync(join(box.home, 'export/items/T99-new.md'), { force: true }),
  ];
  for (const change of changes) {
    // Files as new as these are not trusted to show the next edit, so look from a minute on.
    const later = mock.method(
      Date,
      'now',
      () => performance.timeOrigin + performance.now() + 60_000,
    );
    stamp.take();
    later.mock.restore();
    t.false(stamp.isStale());
    await until('the change to show', () => {
      if (!stamp.isStale()) change();
      return stamp.isStale();
    });
  }
});

test('a change made before the watcher is ready is found', async (t) => {
  const { home, rewrite } = await withSamples(t);
  const live = await LiveSnapshot.read(home);
  t.teardown(() => live.close());
  rewrite('export', 'T02', markDone);
  live.watch();
  t.true(await until('the edit', () => isDone(live)));
});

test('rereading a home that has not changed keeps its rooms', async (t) => {
  const { live, view } = await following(t);
  const { room } = view('export');
  await live.reread('');
  t.is(view('export').room, room);
});

test('a listener that throws stops neither the others nor later changes', async (t) => {
  const { live, rewrite } = await following(t);
  const unsubscribe = live.subscribe(() => {
    throw new Error('Broken listener');
  });
  let heard = { current: live.current };
  live.subscribe((current) => {
    heard = { current };
  });
  rewrite('export', 'T02', markDone);
  await until('the edit', () => isDone(heard));
  await until('the notice', () => live.current.notices.includes('Broken listener'));
  unsubscribe();
  rewrite('export', 'T02', (text) => text.replace('state: done', 'state: todo'));
  t.true(await until('the next edit', () => !isDone(heard)));
});

test('a read that fails is shown, and tried again with no further event', async (t) => {
  let isDown = false;
  const { live, rewrite } = await following(t, ({ storageBackend }) => ({
    list: (folder) => (isDown ? Promise.reject(new Error('Down')) : storageBackend.list(folder)),
    watch(onChange) {
      onChange('');
      return () => {};
    },
  }));
  isDown = true;
  rewrite('export', 'T02', markDone);
  await live.reread('export');
  t.true(live.current.notices.includes('Down'));
  isDown = false;
  await until('the edit', () => isDone(live));
  t.false(live.current.notices.includes('Down'));
});

test('a folder is watched even if it is made, or made again, later', async (t) => {
  const { box } = await withSamples(t);
  const [root, reported] = [join(box.root, 'not/yet/there'), []];
  t.teardown(
    watchTree(
      root,
      () => false,
      (path) => reported.push(path),
    ),
  );
  await until('the watcher', () => reported.includes(''));
  for (const name of ['first', 'second']) {
    box.write(join(root, name), '');
    await until(name, () => reported.includes(name));
    reported.length = 0;
    rmSync(root, { recursive: true });
    t.true(await until('the removal', () => reported.includes('')));
  }
});

test('a change rereads only the file that changed', async (t) => {
  const { view, reads, rewrite } = await following(t);
  const search = view('search').room;
  reads.length = 0;
  rewrite('export', 'T02', (text) => text.replace('state: todo', 'state: done'));
  await until('the edit', () => view('export').plan.ready[0]?.id === 'T03');
  t.deepEqual([...new Set(reads)], ['export/items/T02-export-write-json-lines.md']);
  t.is(view('search').room, search);
});

test('rooms, folders, files and messages that come and go are followed', async (t) => {
  const { box, view, rooms, fileOf } = await following(t);
  cpSync(join(box.home, 'export'), join(box.home, 'copy'), { recursive: true });
  await until('the new room', () => view('copy')?.room.items.length === 4);
  rmSync(fileOf('copy', 'T04'));
  await until('the deleted item', () => view('copy').room.items.length === 3);
  await rooms('tell copy hello');
  await until('the message', () => view('copy').lastMessageId === 1);
  rmSync(join(box.home, 'copy'), { recursive: true });
  t.true(await until('the deleted room', () => !view('copy')));
});

test('a file that is caught half saved does not blink out', async (t) => {
  const { home, rewrite } = await withSamples(t);
  let isHalfSaved = false;
  const read = async (path, limit) => {
    const bytes = isHalfSaved ? Buffer.alloc(0) : await home.storageBackend.read(path, limit);
    isHalfSaved = false;
    return bytes;
  };
  const cache = new RoomCache({ ...home, storageBackend: { ...home.storageBackend, read } });
  await cache.reread('');
  rewrite('export', 'D02', (text) => text.replace('What is', 'What was'));
  isHalfSaved = true;
  await cache.reread('export/decisions/D02-what-is-the-flag-called.md');
  t.regex(cache.rooms()[0].records.get('D02').title, /What was/);
});
