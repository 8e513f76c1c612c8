import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { ifExists } from '../../src/base/files.ts';
import { jsonHash } from '../../src/base/hash.ts';
import { DAY } from '../../src/base/time.ts';
import { listMembers, saveMember } from '../../src/sessions/member.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { readArchive } from '../../src/snapshot/archive.ts';
import { LiveSnapshot } from '../../src/snapshot/live.ts';
import { readListed } from '../../src/snapshot/snapshot.ts';
import { changedFile } from '../../src/state/files/archive.ts';
import { sweepOnce } from '../../src/sweep/sweeper.ts';
import { writeClosedJobs } from '../bench/records.ts';
import { withRoom } from '../support/in-process.ts';
import { until } from '../support/until.ts';

/** `shop` is open, and `job-1` to `job-<count>` were closed long ago. Every read is noted. */
async function withArchive(t, count = 3, closedAt?: Date) {
  const world = await withRoom(t);
  writeClosedJobs(world.box.home, count, closedAt);
  const backend = { ...world.home.storageBackend };
  const reads: string[] = [];
  const noting =
    (call) =>
    (path, ...rest) => {
      reads.push(path);
      return call(path, ...rest);
    };
  Object.assign(world.home.storageBackend, {
    read: noting(backend.read),
    list: noting(backend.list),
    // The real stamp distrusts a file for its first two seconds.
    stamp: (path) => ifExists(() => jsonHash(readFileSync(join(world.box.home, path), 'utf8'))),
  });
  const listed = async () => (await readArchive(world.home)).listed;
  const reopenByHand = (room: string) =>
    writeFileSync(
      world.fileOf(room, 'BRIEF'),
      world.read(room, 'BRIEF').replace(/^closed:.*/m, 'closed:'),
    );
  return { ...world, reads, listed, reopenByHand };
}

const LAUNCH = { id: 'one', at: 0, hasPrompt: true };

const names = (rows) => rows.map(({ room }) => room.name ?? room);

test('old closed rooms leave the lists, and stay in JSON, under --all and by name', async (t) => {
  const { home, rooms, json, listed } = await withArchive(t);
  for (const room of ['shop', 'job-1']) {
    await saveMember(home, {
      ...newMember(home, { room, name: 't01' }, 'worker'),
      intent: 'ended',
      launch: LAUNCH,
    });
  }
  t.deepEqual(await listed(), ['shop']);
  t.regex(await rooms('ls'), /shop/);
  t.notRegex(await rooms('ls'), /job-1/);
  t.regex(await rooms('ls --all'), /job-1/);
  t.regex(await rooms('ls job-1'), /job-1/);
  t.deepEqual(names(await json('ls')), ['job-1', 'shop']);
  t.deepEqual(names(await json('status')), ['shop']);
  t.deepEqual(names(await json('status --all')), ['job-1', 'job-2', 'job-3', 'shop']);
  t.regex(await rooms('status job-2'), /Closed: Landed/);
});

test('the last twenty closed stay listed for a week', async (t) => {
  const { home, listed } = await withArchive(t, 23, new Date());
  t.is((await listed()).length, 21);
  t.false((await listed()).includes('job-23'));
  t.deepEqual((await readArchive(home, new Date(Date.now() + 8 * DAY))).listed, ['shop']);
});

test('listings and sweeps read nothing of an archived room, until a hand edit reopens it', async (t) => {
  const { home, rooms, json, reads, listed, reopenByHand } = await withArchive(t);
  await listed();
  reads.length = 0;
  for (const line of ['status', 'inbox', 'ls', 'up']) await rooms(line);
  await sweepOnce(home, () => Promise.reject(new Error('No remote members')));
  (await LiveSnapshot.read(home)).close();
  t.deepEqual(
    reads.filter((path) => path.startsWith('job-')),
    [],
  );
  reopenByHand('job-2');
  t.deepEqual(names(await json('status')), ['job-2', 'shop']);
  t.deepEqual(await listed(), ['job-2', 'shop']);
});

test('a room that needs the owner or the sweeper is not archived', async (t) => {
  const { box, home, json, listed, rooms } = await withArchive(t);
  await listed();
  const worker = newMember(home, { room: 'job-1', name: 't01' }, 'worker');
  await saveMember(home, { ...worker, intent: 'run', launch: LAUNCH });
  t.deepEqual(await listed(), ['job-1', 'shop']);
  await saveMember(home, { ...worker, intent: 'ended', launch: LAUNCH });
  utimesSync(changedFile(home, 'job-1').path, 1, 1);
  t.deepEqual(await listed(), ['shop']);
  t.false(changedFile(home, 'job-1').exists());
  t.deepEqual(listMembers(home), []);

  const card = join(box.home, 'job-2/decisions/D01-land.md');
  writeFileSync(
    card,
    readFileSync(card, 'utf8')
      .replace('final', 'open')
      .replace(/^a · .*/m, ''),
  );
  await rooms('status job-2');
  t.deepEqual(names(await json('inbox')), ['job-2']);
  t.deepEqual((await readListed(home)).archived, ['job-1', 'job-3']);
});

test('a live snapshot hears of a room that is reopened, by hand or by a command', async (t) => {
  const { home, rooms, rewrite, reopenByHand } = await withArchive(t);
  const live = await LiveSnapshot.open(home);
  t.teardown(() => live.close());
  const view = (name) => live.current.rooms.find(({ room }) => room.name === name);
  t.deepEqual(live.current.archived, ['job-1', 'job-2', 'job-3']);
  reopenByHand('job-1');
  await until('the hand edit', () => view('job-1') && !view('job-1').room.brief.closed);
  rewrite('job-1', 'T01', (text) => text.replace(/^title: .*/m, 'title: Watched again'));
  await until('the next edit', () => view('job-1').room.items[0].title === 'Watched again');
  await rooms('reopen job-2');
  await live.reread('');
  t.falsy(view('job-2').room.brief.closed);
  await live.reread('job-3');
  t.deepEqual(names(live.current.rooms), ['job-1', 'job-2', 'job-3', 'shop']);
});
