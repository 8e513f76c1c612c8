import test from 'ava';
import { readRoomView, readSnapshot } from '../../src/snapshot/snapshot.ts';
import { unmergedDuty } from '../../src/sweep/unmerged.ts';
import { runDuty } from '../support/duties.ts';
import { openShop } from '../support/shop.ts';

test('the sweeper finds done work that is on neither branch, for views that run no git', async (t) => {
  const shop = await openShop(t);
  const { context } = shop;
  const sentence = async () => (await readRoomView(context.home, 'shop')).sentence;
  async function sweep() {
    const snapshot = await readSnapshot(context.home);
    await runDuty(unmergedDuty(), { context, snapshot, byHand: false, wokeUp: false });
  }
  const { worktree } = await shop.finish({ a: '' });
  await shop.rooms('merge', 'shop', 'T01');
  shop.commit(worktree, { late: '' });
  t.regex(await sentence(), /merged, with no land card/);
  await sweep();
  t.is(await sentence(), 'T01 is accepted but not merged.');

  await shop.rooms('merge', 'shop', 'T01');
  await sweep();
  t.regex(await sentence(), /merged, with no land card/);
  shop.git('branch', '-m', 'main', 'rooms/none');
  await t.notThrowsAsync(sweep(), 'A repo with no base is for the commands to report');
});
