// Content, not ancestry: a revert takes out one item's work, and a land card says what lands.
import test from 'ava';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { INT, openShop, type Shop } from '../support/shop.ts';

async function land(shop: Shop) {
  const [{ id }] = await shop.json('land', 'shop');
  const { why } = (await shop.json('inbox')).find((card: { id: string }) => card.id === id);
  await shop.rooms('answer', 'shop', id, 'a');
  return { why, items: (await shop.fields(id)).items };
}

/** T01, and T02 that starts from T01's branch. */
async function stacked(shop: Shop) {
  await shop.finish({ 'a.txt': 'a' });
  await shop.add();
  const { cwd } = await workerSpec(shop.context, {
    room: 'shop',
    item: 'T02',
    base: 'rooms/shop/t01',
  });
  shop.commit(cwd, { 'b.txt': 'b' });
  await shop.set('T02', { state: 'review' });
}

/** Does on the integration branch what the first release did: one commit for the whole branch. */
function asFirstRelease({ git }: Shop, kind: 'Merge' | 'Revert', id: string) {
  git('checkout', '-q', INT);
  if (kind === 'Merge') git('merge', '--no-ff', '--no-commit', `rooms/shop/${id.toLowerCase()}`);
  else git('revert', '--no-commit', '--mainline=1', 'HEAD');
  git('commit', '-m', `${kind} ${id}: A change\n\nRooms-${kind}: shop/${id}`);
  git('checkout', '-q', 'main');
}

for (const byFirstRelease of ['nothing', 'the merge', 'the merge and the revert']) {
  test(`a revert keeps the owner's commit, with ${byFirstRelease} by the first release`, async (t) => {
    const shop = await openShop(t);
    await shop.finish({ 'a.txt': 'a' });
    const { worktree } = await shop.finish({ 'b.txt': 'b' });
    await shop.rooms('merge', 'shop', 'T01');
    shop.commit(shop.repo, { 'mine.txt': 'mine' });
    shop.box.git(worktree, 'merge', 'main');
    if (byFirstRelease === 'nothing') await shop.rooms('merge', 'shop', 'T02');
    else asFirstRelease(shop, 'Merge', 'T02');
    if (byFirstRelease.endsWith('revert')) asFirstRelease(shop, 'Revert', 'T02');
    else await shop.rooms('revert', 'shop', 'T02');
    t.is((await land(shop)).items, '[T01]');
    t.deepEqual(shop.filesOn('main'), ['README.md', 'a.txt', 'mine.txt']);
  });
}

test('an item that came in on another and was pruned can be merged again after a revert', async (t) => {
  const shop = await openShop(t);
  await stacked(shop);
  await shop.set('T01', { state: 'done' });
  await shop.rooms('merge', 'shop', 'T02');
  await shop.rooms('prune', 'shop', '--yes');
  t.false(shop.branches().includes('rooms/shop/t01'));
  await shop.rooms('revert', 'shop', 'T01');
  t.deepEqual(shop.filesOn(INT), ['README.md', 'b.txt']);
  await shop.rooms('merge', 'shop', 'T01');
  t.deepEqual(shop.filesOn(INT), ['README.md', 'a.txt', 'b.txt']);
});

test('reverting an item keeps the one that it started from', async (t) => {
  const shop = await openShop(t);
  await stacked(shop);
  await shop.rooms('merge', 'shop', 'T02', 'T01');
  await shop.rooms('revert', 'shop', 'T02');
  t.is((await land(shop)).items, '[T01]');
  await shop.rooms('prune', 'shop', '--yes');
  t.deepEqual(shop.filesOn('main'), ['README.md', 'a.txt']);
  t.deepEqual(shop.branches(), ['main', INT, 'rooms/shop/t02']);
});

test('the card names work that rides along, and done work that stays behind', async (t) => {
  const shop = await openShop(t);
  const status = async () => (await shop.json('status', 'shop'))[0];
  const close = () => shop.rooms('close', 'shop', 'Done');
  await stacked(shop);
  const { worktree } = await shop.finish({ 'c.txt': 'c' });
  await shop.set('T03', { state: 'done' });
  await shop.rooms('merge', 'shop', 'T02');
  const { why } = await land(shop);
  t.regex(why, /also has unmerged work of T01/);
  t.regex(why, /not merged and does not land: T03/);
  await shop.set('T01', { state: 'done' });

  t.regex(await shop.rooms('status', 'shop'), /T03 is accepted but not merged/);
  await t.throwsAsync(close, { message: /not merged: T03\. Run `rooms merge shop T03`/ });
  await shop.rooms('merge', 'shop', 'T03');
  await land(shop);
  t.deepEqual((await status()).next_steps, []);

  shop.commit(worktree, { 'late.txt': 'after the merge' });
  t.like((await status()).next_steps, [{ id: 'T03', command: 'rooms merge shop T03' }]);
  await t.throwsAsync(close, { message: /not merged: T03/ });
  await shop.rooms('close', 'shop', 'Done', '--force');
  await shop.rooms('prune', 'shop', '--yes');
  t.true(shop.branches().includes('rooms/shop/t03'));
});

test('the owner hears once of work that reached main by a merge, a rebase or a squash', async (t) => {
  const shop = await openShop(t);
  const { git } = shop;
  await shop.finish({ 'a.txt': 'a' });
  const { worktree } = await shop.finish({ 'b.txt': 'b' });
  await shop.finish({ 'c.txt': 'c' });
  git('merge', 'rooms/shop/t01');
  shop.box.git(worktree, 'rebase', 'main');
  git('merge', '--ff-only', 'rooms/shop/t02');
  git('merge', '--squash', 'rooms/shop/t03');
  git('commit', '-m', 'Squashed');
  for (const id of ['T01', 'T02', 'T03']) await shop.set(id, { state: 'done' });
  await shop.rooms('prune', 'shop', '--yes');
  await shop.rooms('close', 'shop', 'Done');
  const todos = await shop.json('inbox');
  t.is(todos.length, 1);
  t.is(todos[0].title, 'Check T01, T02 and T03, whose work reached main without a land card');
});

test('closing by force still tells the owner of work that reached main', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'a.txt': 'a' });
  shop.git('merge', 'rooms/shop/t01');
  await shop.rooms('close', 'shop', 'Given up', '--force');
  t.like(await shop.json('inbox'), [
    { title: 'Check T01, whose work reached main without a land card' },
  ]);
});

test("a rebase's copy of the owner's commit is not taken for work that reached main", async (t) => {
  const shop = await openShop(t);
  const { worktree } = await shop.finish({ 'a.txt': 'a' });
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('revert', 'shop', 'T01');
  shop.commit(shop.repo, { 'owner.txt': 'mine' });
  shop.box.git(worktree, 'rebase', 'main');
  shop.box.git(worktree, 'rebase', INT);
  await shop.rooms('merge', 'shop', 'T01');
  t.deepEqual(await shop.json('inbox'), []);
});

test('the owner hears of a reverted item that reaches main after a squashed landing', async (t) => {
  const shop = await openShop(t);
  await shop.useTeam('repo: {land: squash}');
  await shop.finish({ 'a.txt': 'a' });
  await shop.finish({ 'b.txt': 'b' });
  await shop.rooms('merge', 'shop', 'T01', 'T02');
  await shop.rooms('revert', 'shop', 'T01');
  await land(shop);
  await shop.set('T01', { state: 'done' });
  await shop.rooms('prune', 'shop', '--yes');
  t.deepEqual(await shop.json('inbox'), []);

  shop.git('merge', 'rooms/shop/t01');
  await shop.rooms('prune', 'shop', '--yes');
  t.like(await shop.json('inbox'), [
    { title: 'Check T01, whose work reached main without a land card' },
  ]);
  await shop.finish({ 'c.txt': 'c' });
  await shop.rooms('merge', 'shop', 'T03');
  await land(shop);
  t.deepEqual(shop.filesOn('main'), ['README.md', 'a.txt', 'b.txt', 'c.txt']);
});

test('the owner hears of a squashed item that returns to main after its undo', async (t) => {
  const shop = await openShop(t);
  await shop.useTeam('repo: {land: squash}');
  await shop.finish({ 'a.txt': 'a' });
  await shop.rooms('merge', 'shop', 'T01');
  await land(shop);
  const [{ id }] = await shop.json('land', 'shop', '--undo');
  await shop.rooms('answer', 'shop', id, 'a');
  shop.git('merge', 'rooms/shop/t01');
  await shop.rooms('close', 'shop', 'Over', '--force');
  t.like(await shop.json('inbox'), [
    { title: 'Check T01, whose work reached main without a land card' },
  ]);
});

/** T01 with a.txt, merged and reverted, and T02 with b.txt, not yet merged. */
async function reverted(shop: Shop) {
  await shop.finish({ 'a.txt': 'a' });
  const { worktree } = await shop.finish({ 'b.txt': 'b' });
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('revert', 'shop', 'T01');
  return worktree;
}

for (const how of ['--ff-only', '--no-ff']) {
  test(`a reverted item stays on main once the owner has merged it with ${how}`, async (t) => {
    const shop = await openShop(t);
    await reverted(shop);
    shop.git('merge', how, 'rooms/shop/t01');
    await shop.rooms('merge', 'shop', 'T02');
    t.notRegex((await land(shop)).why, /takes the reverted/);
    t.deepEqual(shop.filesOn('main'), ['README.md', 'a.txt', 'b.txt']);
  });
}

test('a reverted item that the owner merged and took out again stays out', async (t) => {
  const shop = await openShop(t);
  const worktree = await reverted(shop);
  shop.git('merge', '--ff-only', 'rooms/shop/t01');
  shop.git('revert', '--no-edit', 'HEAD');
  shop.box.git(worktree, 'merge', 'main');
  await shop.rooms('merge', 'shop', 'T02');
  await land(shop);
  t.deepEqual(shop.filesOn('main'), ['README.md', 'b.txt']);
});

test('a reverted item stays on main when the owner takes it out and puts it back', async (t) => {
  const shop = await openShop(t);
  const worktree = await reverted(shop);
  shop.git('merge', '--no-ff', 'rooms/shop/t01');
  shop.box.git(worktree, 'merge', 'main');
  shop.git('revert', '--no-edit', '--mainline=1', 'HEAD');
  await shop.rooms('merge', 'shop', 'T02');
  shop.git('revert', '--no-edit', 'HEAD');
  await land(shop);
  t.deepEqual(shop.filesOn('main'), ['README.md', 'a.txt', 'b.txt']);
});

const lines = (first: string, last: string) => [first, ...'23456', last].join('\n');

test("reverting an item brings back another's work that it had removed", async (t) => {
  const shop = await openShop(t, { files: { 'list.txt': lines('1', '7') } });
  await shop.finish({ 'list.txt': lines('T01', '7'), 'a.txt': 'a' });
  await shop.rooms('merge', 'shop', 'T01');
  const { worktree } = await shop.finish({ 'list.txt': lines('1', '7') });
  shop.box.git(worktree, 'rm', 'a.txt');
  shop.box.git(worktree, 'commit', '-m', 'Remove a.txt');
  await shop.rooms('merge', 'shop', 'T02');
  shop.commit(shop.repo, { 'list.txt': lines('1', 'mine') });
  await shop.rooms('sync', 'shop');
  await shop.rooms('revert', 'shop', 'T02');
  t.is(shop.git('show', `${INT}:list.txt`), lines('T01', 'mine'));
  t.deepEqual(shop.filesOn(INT), ['README.md', 'a.txt', 'list.txt']);
});

test("a revert leaves on main the owner's cherry-pick of the item", async (t) => {
  const shop = await openShop(t, { files: { 'list.txt': lines('1', '7') } });
  const { worktree, tip } = await shop.finish({ 'list.txt': lines('T01', '7') });
  shop.commit(worktree, { 'a.txt': 'a' });
  await shop.finish({ 'list.txt': lines('1', 'T02') });
  await shop.rooms('merge', 'shop', 'T01', 'T02');
  shop.git('cherry-pick', '-x', tip);
  await shop.rooms('sync', 'shop');
  await shop.rooms('revert', 'shop', 'T01');
  await land(shop);
  t.is(shop.git('show', 'main:list.txt'), lines('T01', 'T02'));
  t.deepEqual(shop.filesOn('main'), ['README.md', 'list.txt']);
});

test('an item of which main has a part can be merged and reverted again', async (t) => {
  const shop = await openShop(t);
  const { worktree, tip } = await shop.finish({ 'a.txt': 'first' });
  shop.commit(worktree, { 'a.txt': 'second' });
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('revert', 'shop', 'T01');
  shop.git('merge', '--no-ff', tip);
  await shop.rooms('sync', 'shop');
  t.is(shop.git('show', `${INT}:a.txt`), 'first');
  shop.box.git(worktree, 'merge', 'main');
  await shop.set('T01', { state: 'review' });
  await shop.rooms('merge', 'shop', 'T01');
  t.is(shop.git('show', `${INT}:a.txt`), 'second');
  await shop.rooms('revert', 'shop', 'T01');
  t.is(shop.git('show', `${INT}:a.txt`), 'first');
});

test('a land card names reverted work on main that cannot be kept', async (t) => {
  const shop = await openShop(t);
  shop.commit(await reverted(shop), { 'a.txt': 'another a' });
  await shop.rooms('merge', 'shop', 'T02');
  shop.git('merge', '--ff-only', 'rooms/shop/t01');
  t.regex((await land(shop)).why, /takes the reverted T01 off main/);
});

for (const how of ['--ff-only', '--no-ff']) {
  test(`an item's branch that is merged with ${how} under an open card is no landing`, async (t) => {
    const shop = await openShop(t);
    await shop.finish({ 'a.txt': 'a' });
    await shop.rooms('merge', 'shop', 'T01');
    const [{ id }] = await shop.json('land', 'shop');
    shop.git('merge', how, 'rooms/shop/t01');
    await shop.rooms('answer', 'shop', id, 'b');
    t.falsy((await shop.fields(id)).landed);
    await shop.rooms('close', 'shop', 'Done');
    t.like(await shop.json('inbox'), [
      { title: 'Check T01, whose work reached main without a land card' },
    ]);
  });
}
