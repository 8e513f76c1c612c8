// Kills rooms after each git call that writes, and then runs the same command again.
import { join } from 'node:path';
import test from 'ava';
import { killedAfter } from '../support/fatal.ts';
import { INT, openShop } from '../support/shop.ts';

const MERGE_STEPS = [
  'worktree add',
  'worktree unlock',
  'checkout',
  'clean',
  'merge',
  'commit',
  'update-ref',
];

test('a merge that is killed at any step is finished by a rerun', async (t) => {
  const shop = await openShop(t, { team: 'repo: {gate: "true"}' });
  for (const [index, step] of MERGE_STEPS.entries()) {
    if (step === 'worktree unlock') shop.git('worktree', 'remove', `${shop.repo}-shop-int.gate`);
    const { id, tip } = await shop.finish({ [`${index}.txt`]: step });
    t.is((await killedAfter(shop.box, ['git', step], ['merge', 'shop', id])).code, null, step);
    await shop.rooms('merge', 'shop', id);
    t.like(await shop.fields(id), { state: 'done', merged: tip }, step);
    t.is(shop.git('rev-list', '--merges', '--count', INT), String(index + 1), step);
  }
  t.is(shop.filesOn(INT).length, MERGE_STEPS.length + 1);
});

test('a lock left by a git that was killed in the trial worktree is cleared', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'a.txt': 'a' });
  await killedAfter(shop.box, ['git', 'merge'], ['merge', 'shop', 'T01']);
  shop.box.write(join(shop.repo, '.git/worktrees/app-shop-int.gate/index.lock'), '');
  await shop.rooms('merge', 'shop', 'T01');
  t.deepEqual(shop.filesOn(INT), ['README.md', 'a.txt']);
});

for (const how of ['merge', 'squash']) {
  test(`a ${how} landing that is killed at any step lands once on the next yes`, async (t) => {
    const shop = await openShop(t, { team: `repo: {land: ${how}}` });
    const { box, git } = shop;
    box.write(join(shop.repo, 'README.md'), 'uncommitted');
    for (const [index, step] of ['commit-tree', '--ff-only', 'update-ref'].entries()) {
      await shop.rooms('merge', 'shop', (await shop.finish({ [`${index}.txt`]: step })).id);
      const [{ id }] = await shop.json('land', 'shop');
      const yes = ['answer', 'shop', id, 'a'];
      t.is((await killedAfter(shop.box, ['git', step], yes)).code, null, step);
      t.regex(await shop.rooms(...yes), /Landed on main/, step);
      t.is(git('rev-list', '--first-parent', '--count', 'main'), String(index + 2), step);
      t.is(git('status', '--porcelain'), 'M README.md', step);
      t.is(git('rev-list', `${INT}..main`), '', step);
    }
    t.deepEqual(shop.filesOn('main'), ['0.txt', '1.txt', '2.txt', 'README.md']);
  });
}
