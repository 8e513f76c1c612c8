import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { INT, openShop } from '../support/shop.ts';

test('modified, untracked, unmerged and reverted work survives close and prune, and is listed', async (t) => {
  const shop = await openShop(t);
  const { box } = shop;
  const items = [];
  for (const name of ['clean', 'modified', 'untracked', 'unmerged', 'detached', 'reverted']) {
    items.push((await shop.finish({ [name]: name })).worktree);
  }
  const [clean = '', modified = '', untracked = '', , detached = ''] = items;
  await shop.rooms('merge', 'shop', 'T01', 'T02', 'T03', 'T05', 'T06');
  await shop.rooms('revert', 'shop', 'T06');
  box.write(join(modified, 'modified'), 'more');
  box.write(join(untracked, 'notes/new.md'), '');
  box.git(detached, 'checkout', '--detach');
  shop.commit(detached, { adrift: '' });
  await shop.rooms('close', 'shop', 'Given up', '--force');

  t.regex(await shop.rooms('prune', 'shop'), /Would remove T01.*Add --yes/s);
  t.true(existsSync(clean));
  const listing = await shop.rooms('prune', 'shop', '--yes');
  t.deepEqual(listing.match(/^\S.*/gm), [
    'Removed T01',
    'Keeping T02: uncommitted changes to modified',
    'Keeping T03: uncommitted changes to notes/new.md',
    'Keeping T04: 1 commit not merged',
    'Keeping T05: 1 commit not merged',
    'Keeping T06: its merge was reverted',
    'Removed int.gate',
    'Keeping int: it has not landed',
  ]);
  t.deepEqual(items.map(existsSync), [false, true, true, true, true, true]);
  t.true(shop.filesOn(INT).includes('clean'));
  t.false(existsSync(join(box.home, '.state/rooms/shop/scratch/t01')));
});

test('discard saves commits and uncommitted files to a backup ref first', async (t) => {
  const shop = await openShop(t);
  const { box } = shop;
  const { worktree, tip } = await shop.finish({ 'a.txt': 'a' });
  box.write(join(worktree, 'draft.txt'), 'draft');
  const discard = ['prune', 'shop', '--discard', 'T01', '--yes'];
  t.regex((await box.run(discard)).stderr, /still open/);
  t.is(await shop.rooms('prune', 'shop', '--yes'), 'Nothing to prune.\n');

  await shop.rooms('drop', 'shop', 'T01', 'Not needed');
  const [{ backup }] = await shop.json(...discard);
  t.deepEqual(shop.filesOn(backup), ['README.md', 'a.txt', 'draft.txt']);
  t.is(shop.git('rev-parse', `${backup}^`), tip);
  t.deepEqual([shop.branches(), shop.worktreeCount()], [['main', INT], 1]);
});
