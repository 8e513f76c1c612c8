import test, { type ExecutionContext } from 'ava';
import { INT, openShop } from '../support/shop.ts';

async function landed(t: ExecutionContext, team?: string) {
  const shop = await openShop(t, { team });
  await shop.finish({ a: 'a' });
  await shop.finish({ b: 'b' });
  await shop.rooms('merge', 'shop', 'T01', 'T02');
  await shop.rooms('land', 'shop');
  await shop.rooms('answer', 'shop', 'D01', 'a');
  return shop;
}

test('an undo takes the whole landing off main, and a merge restores one item', async (t) => {
  const { rooms, filesOn, set } = await landed(t);
  // As on a card of the first release.
  await set('D01', { landed: '' });
  await rooms('land', 'shop', '--undo');
  await rooms('answer', 'shop', 'D02', 'a');
  t.deepEqual(filesOn('main'), ['README.md']);
  await t.throwsAsync(rooms('revert', 'shop', 'T01'), {
    message: /was backed out with its landing/,
  });

  await rooms('merge', 'shop', 'T02');
  await rooms('land', 'shop');
  await rooms('answer', 'shop', 'D03', 'a');
  t.deepEqual(filesOn('main'), ['README.md', 'b']);
  t.regex(await rooms('revert', 'shop', 'T02'), /has landed, so main still has it/);
});

test('an undo that fails the gate or conflicts raises no card', async (t) => {
  const shop = await landed(t, 'repo: {gate: "test -e a -o ! -e needs-a"}');
  const { rooms, repo } = shop;
  await rooms('land', 'shop', '--undo');
  shop.commit(repo, { 'needs-a': '' });
  await t.throwsAsync(rooms('answer', 'shop', 'D02', 'a'), {
    message: /Nothing was undone.*cannot be backed out of main by itself\. The gate/,
  });
  shop.commit(repo, { a: 'built on' });
  await t.throwsAsync(rooms('land', 'shop', '--undo'), { message: /conflict in a\./ });
  t.deepEqual(await shop.json('inbox'), []);

  const url = 'https://example.com/shop/app/pull/7';
  await shop.set('D01', { pr_url: url, pr_state: 'merged' });
  await t.throwsAsync(rooms('land', 'shop', '--undo'), { message: /Press Revert at \S+pull\/7/ });
});

test("an undo of work that was merged by hand takes that work, and none of the owner's", async (t) => {
  const { rooms, finish, commit, repo, git, filesOn } = await openShop(t);
  await finish({ a: 'a' });
  await rooms('merge', 'shop', 'T01');
  commit(repo, { mine: 'mine' });
  await rooms('land', 'shop');
  git('merge', '--ff-only', INT);
  await rooms('answer', 'shop', 'D01', 'a');
  await rooms('land', 'shop', '--undo');
  await rooms('answer', 'shop', 'D02', 'a');
  t.deepEqual(filesOn('main'), ['README.md', 'mine']);
});
