import test from 'ava';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { openShop } from '../support/shop.ts';

test('each repo of a room has its own integration branch and land card', async (t) => {
  const shop = await openShop(t);
  const api = shop.box.repo('api', 'master');
  await shop.finish({ 'app.txt': 'app' });
  const item = await shop.add();
  const { cwd } = await workerSpec(shop.context, { room: 'shop', item, repo: api });
  shop.commit(cwd, { 'api.txt': 'api' });
  await shop.set(item, { state: 'done' });

  await shop.rooms('merge', 'shop', 'T01', 'T02');
  t.regex(await shop.rooms('land', 'shop'), /^D01: .* on main.*\nD02: .* on master/);
  await shop.rooms('answer', 'shop', 'D02', 'a');
  t.is(shop.read(api, 'api.txt'), 'api');
  t.deepEqual(shop.filesOn('main'), ['README.md']);
  await t.throwsAsync(shop.rooms('close', 'shop', 'Done'), { message: /land/ });
});

test('a gate can take its turn with rooms exclusive', async (t) => {
  const shop = await openShop(t, { team: 'repo: {gate: rooms exclusive -- test -e a.txt}' });
  await shop.finish({ 'a.txt': 'a' });
  t.regex(await shop.box.rooms('merge', 'shop', 'T01'), /passed/);
});
