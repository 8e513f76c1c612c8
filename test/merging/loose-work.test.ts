// Work that a merge would leave behind, or bring along unasked.
import { appendFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import test from 'ava';
import { replaceRecord } from '../../src/actions/rooms/edit.ts';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { INT, openShop } from '../support/shop.ts';

const RESULT = ['--tick', 'all', '--done', 'it works', '--next', 'none (finished)'];

test('commits on another branch keep an item from being done or merged', async (t) => {
  const shop = await openShop(t);
  const { worktree } = await shop.finish({ first: '1' });
  shop.box.git(worktree, 'switch', '-c', 'feature');
  shop.commit(worktree, { second: '2' });
  const message = /not on rooms\/shop\/t01.*git merge feature/;
  await t.throwsAsync(shop.rooms('done', 'shop', 'T01', ...RESULT), { message });
  await t.throwsAsync(shop.rooms('merge', 'shop', 'T01'), { message });

  shop.box.git(worktree, 'switch', 'rooms/shop/t01');
  shop.box.git(worktree, 'merge', 'feature');
  shop.box.git(worktree, 'switch', '--detach', 'main');
  await shop.rooms('merge', 'shop', 'T01');
  t.true(shop.filesOn(INT).includes('second'));
});

test('merging a review does not bring in the work that it judged', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ doubtful: '1' });
  await shop.finish({ verdict: 'no' }, { reviews: 'T01' });
  await t.throwsAsync(shop.rooms('merge', 'shop', 'T02'), { message: /Merge T01 first/ });
  t.false(shop.filesOn(INT).includes('doubtful'));
  await shop.rooms('merge', 'shop', 'T01', 'T02');
  t.true(shop.filesOn(INT).includes('verdict'));
});

test('edit cannot finish an item with uncommitted work, however its repo is typed', async (t) => {
  const shop = await openShop(t);
  const { worktree } = await shop.finish({ first: '1' });
  await shop.set('BRIEF', { repos: `~/${relative(shop.context.home.user, shop.repo)}` });
  shop.box.write(join(worktree, 'forgotten'), '');
  const text = (await shop.rooms('show', 'shop', 'T01')).replace('state: review', 'state: Done');
  await t.throwsAsync(replaceRecord(shop.context, { room: 'shop', id: 'T01', text }), {
    message: /uncommitted changes: forgotten/,
  });
});

test('an unreadable brief is named, and never written over', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ first: '1' });
  const item = await shop.add();
  const file = join(shop.box.home, 'shop/BRIEF.md');
  appendFileSync(file, '<<<<<<< ours\n');
  const before = shop.read(file);
  const message = /BRIEF\.md: it has merge-conflict markers/;
  await t.throwsAsync(workerSpec(shop.context, { room: 'shop', item, repo: '.' }), { message });
  await t.throwsAsync(shop.rooms('merge', 'shop', 'T01'), { message });
  t.is(shop.read(file), before);
});

test('the inbox shows what a yes would run or land', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ first: '1' });
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('land', 'shop');
  shop.box.write(shop.teamFile, 'repo: { gate: make check }');
  await t.throwsAsync(shop.rooms('sync', 'shop'), { message: /not approved/ });
  const inbox = await shop.rooms('inbox');
  t.regex(inbox, /1 file.*No gate is configured[\s\S]*rooms diff shop D01/);
  t.regex(inbox, /repo\.gate: "make check"/);
});
