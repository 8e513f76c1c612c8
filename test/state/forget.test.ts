// A room whose folder is deleted, and which is then made again under the same name.

import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { listInvitations } from '../../src/remote/invitations.ts';
import { changedFile } from '../../src/state/files/archive.ts';
import { bindingFile } from '../../src/state/files/conversations.ts';
import { notifiedFile } from '../../src/state/files/home.ts';
import { journalFile, writtenFile } from '../../src/state/files/records.ts';
import { roomChoicesFile } from '../../src/state/files/workspace.ts';
import { FILE_KINDS } from '../../src/state/kinds.ts';
import { overSsh } from '../support/remote-room.ts';
import { INT, isRunning, openShop, type Shop } from '../support/shop.ts';
import { until } from '../support/until.ts';
import { richHome } from './rich-home.ts';

async function makeAgain(shop: Shop) {
  rmSync(join(shop.box.home, 'shop'), { recursive: true });
  await shop.rooms('new', 'shop', 'Again');
  return /rooms\/shop(\.old-\d+)\//.exec(shop.shown.at(-1) ?? '')?.[1];
}

test('it inherits no state, and other rooms keep theirs', async (t) => {
  const { home, rooms, json } = await richHome(t);
  const filesOf = (room: string) =>
    FILE_KINDS.filter(({ pattern }) => pattern.includes('{room}'))
      .flatMap(({ all }) => all(home, room))
      .map(({ path }) => path);
  const boundRooms = () => bindingFile.all(home).map((file) => file.read()?.room);
  const others = filesOf('talk');
  const unfinished = { file: 'items/T09-old.md', before: 'absent', content: '' };
  const writes = [{ ...unfinished, file: 'BRIEF.md', before: 'other' }, unfinished];
  journalFile(home, 'shop').write({ writes, drafts: [], lastId: 0, at: new Date().toISOString() });
  t.true(filesOf('shop').length > 30 && boundRooms().includes('shop'));

  rmSync(join(home.root, 'shop'), { recursive: true });
  await rooms('new shop Again --no-repo');
  // Making the room is its first write.
  t.deepEqual(
    filesOf('shop'),
    [changedFile, writtenFile, roomChoicesFile].map((file) => file(home, 'shop').path),
  );
  t.notRegex(writtenFile(home, 'shop').read() ?? '', /0123456789ab/);
  t.deepEqual(readdirSync(join(home.root, 'shop')).sort(), ['BRIEF.md', 'now-head.md']);
  t.false(boundRooms().includes('shop'));
  t.deepEqual(listInvitations(home), []);
  t.deepEqual(notifiedFile(home).read()?.memory, {
    told: ['card talk D01 0'],
    stuckSince: { talk: 1 },
  });
  t.deepEqual(
    notifiedFile(home)
      .read()
      ?.errands.map(({ notification }) => notification.room),
    ['talk'],
  );
  t.deepEqual(await json('ls shop'), []);
  t.deepEqual(filesOf('talk'), others);
  t.true(boundRooms().includes('talk'));
});

test('its branches and worktrees are set aside with all their work', async (t) => {
  const shop = await openShop(t, { team: 'repo: {gate: "true"}' });
  const { box, git } = shop;
  await shop.finish({ 'merged.txt': 'a' });
  await shop.rooms('merge', 'shop', 'T01');
  const { worktree, tip } = await shop.finish({ 'committed.txt': 'b' });
  box.write(join(worktree, 'loose.txt'), 'c');
  git('worktree', 'lock', worktree);
  rmSync((await shop.finish({ 'no-folder.txt': 'd' })).worktree, { recursive: true });

  const suffix = await makeAgain(shop);
  const old = (member: string) => `rooms/shop${suffix}/${member}`;
  t.deepEqual(shop.branches(), ['main', ...['int', 't01', 't02', 't03'].map(old)]);
  t.true(shop.filesOn(old('int')).includes('merged.txt'));
  t.true(shop.filesOn(old('t03')).includes('no-folder.txt'));
  t.is(box.git(worktree + suffix, 'rev-parse', 'HEAD'), tip);
  t.is(
    box.git(worktree + suffix, 'status', '--short', '--branch'),
    `## ${old('t02')}\n?? loose.txt`,
  );

  for (const name of ['one', 'two', 'three']) await shop.finish({ [name]: name });
  await shop.rooms('merge', 'shop', 'T01', 'T02', 'T03');
  t.deepEqual(shop.filesOn(INT), ['README.md', 'one', 'three', 'two']);
  t.false(existsSync(join(worktree, 'loose.txt')));
});

test('a submodule still works in a worktree that was set aside', async (t) => {
  const shop = await openShop(t);
  const { box } = shop;
  const { worktree } = await shop.finish({ 'a.txt': 'a' });
  box.git(worktree, '-c', 'protocol.file.allow=always', 'submodule', 'add', box.repo('lib'), 'lib');
  const tip = box.git(join(worktree, 'lib'), 'rev-parse', 'HEAD');
  const moved = join(worktree + (await makeAgain(shop)), 'lib');
  t.is(box.git(moved, 'rev-parse', 'HEAD', '--show-toplevel'), `${tip}\n${moved}`);
});

test('when only the brief was lost, the items keep their branches', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'a.txt': 'a' });
  rmSync(join(shop.box.home, 'shop/BRIEF.md'));
  await shop.rooms('new', 'shop', 'Again');
  await shop.rooms('merge', 'shop', 'T01');
  t.deepEqual(shop.filesOn(INT), ['README.md', 'a.txt']);
});

test('its sessions are ended', async (t) => {
  const shop = await openShop(t);
  const { box } = shop;
  const pidFile = join(box.root, 'pid');
  const command = ['sh', '-c', `echo $$ >${pidFile}.new; mv ${pidFile}.new ${pidFile}; exec cat`];
  box.write(shop.context.home.configFile, JSON.stringify({ backends: { idle: { command } } }));
  await shop.rooms('spawn', 'shop', await shop.add(), '--backend', 'idle');
  await until('the worker to start', () => existsSync(pidFile));
  t.true(isRunning(shop.read(pidFile)));

  await makeAgain(shop);
  t.false(isRunning(shop.read(pidFile)));
  t.deepEqual(await shop.json('ls', 'shop'), []);
});

test.serial('a worktree on a target is set aside there', async (t) => {
  const { rooms, box, remote, root } = await overSsh(t);
  await rooms('spawn export T01 --target remote --backend shell');
  const worktree = join(root, 'shop-export-t01');
  remote.write(join(worktree, 'loose.txt'), 'Keep me');
  rmSync(join(box.home, 'export'), { recursive: true });
  await rooms('new export Again --no-repo');

  t.false(existsSync(worktree));
  const moved = readdirSync(root).find((name) => name.startsWith('shop-export-t01.old-')) ?? '';
  t.regex(
    remote.git(join(root, moved), 'status', '--short', '--branch'),
    /^## rooms\/export\.old-\d+\/t01\n\?\? loose\.txt$/,
  );
  t.is(remote.git(join(root, 'shop'), 'for-each-ref', 'refs/heads/rooms/export/'), '');
});
