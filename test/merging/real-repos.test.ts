// Repos as people have them: worktrees of their own, submodules, hooks, and no main checkout.
import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { keepSetup } from '../../src/team/repo-setup.ts';
import { INT, openShop } from '../support/shop.ts';

const INIT = ['-c', 'protocol.file.allow=always', 'submodule', 'update', '--init'];
const AS_SOMEONE = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];

test("a worktree of the owner's that has one of the room's branches is never taken over", async (t) => {
  const shop = await openShop(t);
  const { worktree } = await shop.finish({ 'a.txt': 'a' });
  const [mine, moved] = [join(shop.box.root, 'mine'), join(shop.box.root, 'moved')];
  await shop.rooms('merge', 'shop', 'T01');
  shop.git('worktree', 'remove', worktree);
  shop.git('worktree', 'add', mine, 'rooms/shop/t01');
  await t.throwsAsync(workerSpec(shop.context, { room: 'shop', item: 'T01' }), {
    message: /rooms\/shop\/t01 is checked out in \S+mine/,
  });
  shop.box.git(mine, 'switch', INT);
  await workerSpec(shop.context, { room: 'shop', item: 'T01' });
  shop.git('worktree', 'move', worktree, moved);

  shop.git('merge', INT);
  await shop.rooms('close', 'shop', 'Done');
  t.regex(await shop.rooms('prune', 'shop', '--yes'), /Keeping int: it is checked out in \S+mine/);
  t.deepEqual([mine, moved].map(existsSync), [true, false]);
});

async function withSubmodule(t: ExecutionContext) {
  const team = `repo: {bootstrap: git ${INIT.join(' ')}, gate: cat lib/*.md > ../seen}`;
  const shop = await openShop(t, { team });
  shop.git('config', 'submodule.recurse', 'true');
  shop.git(...INIT.slice(0, 3), 'add', shop.box.repo('lib'), 'lib');
  shop.git('commit', '-m', 'Add lib');
  return shop;
}

test('a commit that only a submodule of the worktree has is never lost, and the gate sees it', async (t) => {
  const shop = await withSubmodule(t);
  const { box } = shop;
  await shop.finish({ 'a.txt': 'a' });
  const { worktree } = await shop.finish({ 'b.txt': 'b' });
  const lib = join(worktree, 'lib');
  box.write(join(lib, 'README.md'), 'new');
  await shop.rooms('merge', 'shop', 'T01');
  await shop.set('T02', { state: 'dropped' });
  const discard = () => shop.rooms('prune', 'shop', '--discard', 'T02', '--yes');
  t.regex(await discard(), /Keeping T02: no backup can hold the work in lib/);

  box.git(lib, ...AS_SOMEONE, 'commit', '-am', 'Change');
  box.git(worktree, 'commit', '-am', 'Use the new lib');
  t.regex(await discard(), /Keeping T02: no backup can hold the work in lib/);
  await shop.set('T02', { state: 'review' });
  await t.throwsAsync(shop.rooms('merge', 'shop', 'T02'), { message: /submodule lib.*Push/ });

  box.git(lib, 'push', 'origin', 'HEAD:refs/heads/change');
  await shop.rooms('merge', 'shop', 'T02');
  t.is(shop.read(box.root, 'seen'), 'new');
  t.regex(await shop.rooms('prune', 'shop', '--yes'), /Removed T02/);
});

test('a post-checkout hook that fails in a new worktree is only a warning', async (t) => {
  const shop = await openShop(t);
  const hook = '#!/bin/sh\necho husky.sh: not found; exit 1';
  shop.box.write(join(shop.repo, '.git/hooks/post-checkout'), hook, 0o755);
  await shop.finish({ 'a.txt': 'a' });
  await shop.rooms('merge', 'shop', 'T01');
  t.regex(shop.shown.join('\n'), /warning: .*post-checkout hook.*husky.sh: not found/);
});

test("a bare repo's worktree of the default branch stands in for the main checkout", async (t) => {
  const team = `repo: {copy: [.env], bootstrap: 'echo $ROOMS_REPO > from'}`;
  const shop = await openShop(t, { files: { '.rooms/team.yaml': team } });
  const { box } = shop;
  const [bare, main] = [join(box.root, 'site/.bare'), join(box.root, 'site/main')];
  shop.git('clone', '--bare', '.', bare);
  box.git(bare, 'worktree', 'add', main, 'main');
  box.git(main, 'switch', '-c', 'feature');
  box.write(join(main, '.env'), 'KEY=1');
  await shop.rooms('set', 'shop', 'BRIEF', `repos=${main}`);
  await shop.rooms('check', 'shop', '--approve');
  const { cwd } = await workerSpec(shop.context, { room: 'shop', item: await shop.add() });
  t.is(cwd, join(box.root, 'site/site-shop-t01'));
  t.deepEqual([shop.read(cwd, '.env'), shop.read(cwd, 'from')], ['KEY=1', `${main}\n`]);
});

test('a branch called rooms is given its fix, and a repo that has moved is repaired', async (t) => {
  const shop = await openShop(t);
  shop.git('branch', 'rooms');
  await t.throwsAsync(shop.rooms('sync', 'shop'), { message: /git branch -m rooms/ });
  shop.git('branch', '-m', 'rooms', 'other');
  await shop.finish({ 'a.txt': 'a' });
  renameSync(shop.repo, `${shop.repo}2`);
  await shop.rooms('set', 'shop', 'BRIEF', `repos=${shop.repo}2`);
  t.regex(await shop.rooms('merge', 'shop', 'T01'), /T01 is merged/);
});

test('worktrees that moved with their repo are repaired, with all that they held', async (t) => {
  const shop = await openShop(t, { name: 'projects/app', team: 'repo: {bootstrap: "true"}' });
  const { box } = shop;
  keepSetup(shop.context.home, shop.repo, { gate: 'test -f a.txt' });
  const { worktree } = await shop.finish({ 'a.txt': 'a' });
  box.write(join(worktree, 'staged'), 'x');
  box.git(worktree, 'add', 'staged');
  shop.git('worktree', 'add', '../mine/feature');
  const moved = join(box.root, 'code');
  renameSync(join(box.root, 'projects'), moved);
  t.regex(await shop.rooms('status'), /projects\/app does not exist.*BRIEF repos=/);
  await shop.set('T01', { state: 'done' });
  await t.throwsAsync(shop.rooms('close', 'shop', 'Done'), { message: /app does not exist/ });
  await shop.set('T01', { state: 'review' });

  await shop.rooms('set', 'shop', 'BRIEF', `repos=${moved}/app`);
  t.notRegex(box.git(join(moved, 'app'), 'worktree', 'list'), /prunable/);
  t.notRegex(await shop.rooms('status'), /does not exist/);
  const { cwd } = await workerSpec(shop.context, { room: 'shop', item: 'T01' });
  t.is(cwd, join(moved, 'app-shop-t01'));
  t.is(box.git(cwd, 'status', '--porcelain'), 'A  staged');
  t.is(box.git(join(moved, 'mine/feature'), 'branch', '--show-current'), 'feature');
  box.git(cwd, 'commit', '-m', 'Add staged');
  t.regex(await shop.rooms('merge', 'shop', 'T01'), /`test -f a.txt` passed/);
});
