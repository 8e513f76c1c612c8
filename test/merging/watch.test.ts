// What the sweeper keeps an eye on: the budget and the conflict radar.
import test from 'ava';
import { seatSpec, workerSpec } from '../../src/launch/member-spec.ts';
import { saveMember } from '../../src/sessions/member.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { recordUsage } from '../../src/sessions/spend.ts';
import { knownConflicts } from '../../src/workspace/radar.ts';
import { openShop } from '../support/shop.ts';

test('a budget warns once at 80%, and at 100% stops new workers until it is raised', async (t) => {
  const shop = await openShop(t);
  const { context } = shop;
  await shop.add();
  const next = await shop.add();
  const start = () => workerSpec(context, { room: 'shop', item: next });
  const spend = async (amount: string) => {
    await shop.set('T01', { cost_usd: amount, state: 'done' });
    await shop.rooms('sweep');
    return (await shop.messagesTo('lead')).filter((text) => text.includes('budget')).length;
  };
  await shop.rooms('set', 'shop', 'BRIEF', 'budget_usd=10');
  t.deepEqual([await spend('7.9'), await spend('8'), await spend('10')], [0, 1, 1]);

  await t.throwsAsync(start, { message: /used up its budget: an estimated \$10.00/ });
  const cards = await shop.json('inbox');
  t.like(cards, [{ id: 'D01', holds: [next] }]);
  t.is(cards.length, 1);
  await shop.rooms('answer', 'shop', 'D01', 'a');
  t.is((await shop.fields('BRIEF')).budget_usd, '15');
  await t.notThrowsAsync(start);
});

test("the ledger counts seats' spend, and a seat that was running still comes back", async (t) => {
  const shop = await openShop(t);
  const { home } = shop.context;
  await shop.useTeam('roles: {old: {kind: scout}, late: {kind: scout}}');
  await shop.rooms('set', 'shop', 'BRIEF', 'budget_usd=1');
  const old = newMember(home, { room: 'shop', name: 'old' }, 'seat');
  await saveMember(home, { ...old, launch: { id: 'first', at: 0, hasPrompt: false } });
  await recordUsage(home, old, { conversation: 'one', costUsd: 1 });
  const start = (name: string) => seatSpec(shop.context, { room: 'shop', name });
  await t.throwsAsync(start('late'), { message: /used up its budget/ });
  await t.notThrowsAsync(start('old'));
});

test('the radar marks two items that would conflict, tells the lead once, and clears', async (t) => {
  const shop = await openShop(t);
  const { context } = shop;
  const { worktree } = await shop.finish({ 'a.txt': 'one' });
  await shop.finish({ 'b.txt': 'b' });
  await shop.finish({ 'a.txt': 'two' });
  const scanAfter = async (text: string) => {
    shop.commit(worktree, { 'a.txt': text });
    await shop.rooms('sweep');
    return knownConflicts(context.home, 'shop');
  };
  t.deepEqual(await scanAfter('three'), [{ items: ['T01', 'T03'], files: ['a.txt'] }]);
  t.is((await scanAfter('four')).length, 1);
  t.deepEqual(await scanAfter('two'), []);
  t.is((await shop.messagesTo('lead')).filter((text) => text.includes('conflict')).length, 1);
});
