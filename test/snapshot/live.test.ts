import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { LiveSnapshot } from '../../src/snapshot/live.ts';
import { RoomCache } from '../../src/snapshot/room-cache.ts';
import { withSamples } from '../support/in-process.ts';
import { until } from '../support/until.ts';

async function following(t) {
  const world = await withSamples(t);
  const reads = [];
  const { backend } = world.home;
  const read = (path, limit) => {
    reads.push(path);
    return backend.read(path, limit);
  };
  const live = await LiveSnapshot.open({ ...world.home, backend: { ...backend, read } });
  t.teardown(() => live.close());
  const view = (name) => live.current.rooms.find(({ room }) => room.name === name);
  return { ...world, view, reads };
}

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
  const cache = new RoomCache({ ...home, backend: { ...home.storageBackend, read } });
  await cache.reread('');
  rewrite('export', 'D02', (text) => text.replace('What is', 'What was'));
  isHalfSaved = true;
  await cache.reread('export/decisions/D02-what-is-the-flag-called.md');
  t.regex(cache.rooms()[0].records.get('D02').title, /What was/);
});
