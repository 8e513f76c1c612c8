import { existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { withJobs } from '../support/jobs.ts';
import { openShop } from '../support/shop.ts';

test('a job made by mistake goes whole, and its name is free', async (t) => {
  const { box, home, repo, rooms, json, worktree } = await withJobs(t);
  const { room } = await json("do 'Fix teh typo'");
  const [{ session }] = await json('ls');
  t.truthy(session);
  t.is(await rooms(`delete ${room}`), `${room}: deleted.\n`);
  t.deepEqual([await json('status --all'), await json('ls')], [[], []]);
  t.is(box.git(repo, 'branch', '--format=%(refname:short)'), 'main');
  const places = [worktree(room), join(home.root, room), join(home.state, 'rooms', room)];
  t.deepEqual(places.filter(existsSync), []);
  t.regex(box.git(home.root, 'show', `HEAD:${room}/BRIEF.md`), /Fix teh typo/);
  t.is((await json("do 'Fix teh typo'")).room, room);
});

test('work is never lost: it is refused, or backed up with --discard', async (t) => {
  const { box, git, finish, rooms, json, branches, worktreeCount } = await openShop(t);
  await finish({ 'merged.txt': 'a' });
  await rooms('merge', 'shop', 'T01');
  const { worktree } = await finish({ 'committed.txt': 'b' });
  box.write(join(worktree, 'loose.txt'), 'c');
  const before = branches();
  await t.throwsAsync(rooms('delete', 'shop'), {
    message: /t02 \(uncommitted changes to loose.txt\) and .*int \(it has not landed\).*--discard/,
  });
  box.write(join(box.home, '.gitignore'), '.state/\n*.env\n');
  const secret = box.write(join(box.home, 'shop/notes/keys.env'), 'd');
  await t.throwsAsync(rooms('delete', 'shop', '--discard'), { message: /lose shop\/notes\/keys/ });
  t.deepEqual(branches(), before);

  rmSync(secret);
  const { removed } = await json('delete', 'shop', '--discard');
  const backup = (member) => removed.find((entry) => entry.member === member).backup;
  t.is(git('show', `${backup('T02')}:loose.txt`), 'c');
  t.is(git('show', `${backup('int')}:merged.txt`), 'a');
  t.deepEqual([branches(), worktreeCount()], [['main'], 1]);
});

test('a repo that has moved may hold work, so its room stays', async (t) => {
  const { repo, finish, rooms } = await openShop(t);
  await finish({ 'a.txt': 'a' });
  await rooms('merge', 'shop', 'T01');
  renameSync(repo, `${repo}.moved`);
  await t.throwsAsync(rooms('delete', 'shop'), { message: /does not exist.*--discard/ });
});

test('worktreeRoot moves new worktrees, and existing ones keep working', async (t) => {
  const { box, repo, finish, rooms, worktreeCount } = await openShop(t);
  await finish({ 'a.txt': 'a' });
  box.configure({ worktreeRoot: '~/trees/all' });
  t.is((await finish({ 'b.txt': 'b' })).worktree, join(box.user, 'trees/all/app-shop-t02'));
  t.is((await rooms('path', 'shop', 'T01')).trim(), `${repo}-shop-t01`);
  box.configure({});
  await rooms('merge', 'shop', 'T01', 'T02');
  await rooms('delete', 'shop', '--discard');
  t.is(worktreeCount(), 1);
});
