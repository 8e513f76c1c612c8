// A gate that fails without the change that it judges.
import test from 'ava';
import { addItem } from '../../src/actions/items/add.ts';
import { mergeItems } from '../../src/actions/merging/merge.ts';
import { newRoom } from '../../src/actions/rooms/new.ts';
import { changeRoom } from '../../src/change/change.ts';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { advanceJob } from '../../src/merging/job.ts';
import { INT, openShop } from '../support/shop.ts';

const GATE = 'echo the total is wrong; grep -q good total.txt';
const files = { 'total.txt': 'bad' };

test('the lead is told once, no worker is blamed, and a fix lets the work in', async (t) => {
  const shop = await openShop(t, { files });
  await shop.rooms('setup', '--gate', GATE);
  const merge = (...ids: string[]) => mergeItems(shop.context, { room: 'shop', ids });
  await shop.finish({ 'a.txt': 'a' });
  await shop.finish({ 'b.txt': 'b' });
  await shop.set('T02', { merge_again: 'yes' });

  const [first, second] = await merge('T01', 'T02');
  t.like(first, { ok: false, redBase: true });
  t.regex(first?.summary ?? '', /already fails on main/);
  t.regex(second?.summary ?? '', /still fails on main/);
  t.like(await shop.fields('T02'), { state: 'review', merge_again: '' });
  t.deepEqual(await shop.messagesTo('t01'), []);
  const told = (await shop.messagesTo('lead')).filter((text) => text.includes('total is wrong'));
  t.is(told.length, 1);

  await shop.finish({ 'total.txt': 'good' });
  await merge('T03', 'T01');
  t.deepEqual(shop.filesOn(INT), ['README.md', 'a.txt', 'total.txt']);
});

test("one card asks for all of a repo's jobs, which go on once the base is fixed", async (t) => {
  const shop = await openShop(t, { files });
  const { context } = shop;
  await shop.rooms('setup', '--gate', GATE);
  await shop.finish({ 'a.txt': 'a' });
  await newRoom(context, { name: 'till', title: 'The till', beside: true });
  await addItem(context, { room: 'till', title: 'B', acceptance: ['works'], inputs: ['the code'] });
  shop.commit((await workerSpec(context, { room: 'till', item: 'T01' })).cwd, { 'b.txt': 'b' });
  await changeRoom(context, 'till', async (change) => {
    const [brief, item] = [await change.record('BRIEF'), await change.item('T01')];
    brief.doc.setField('lead', 'none');
    item.doc.setField('state', 'review');
    for (const record of [brief, item]) change.save(record);
  });
  await shop.set('BRIEF', { lead: 'none' });
  const advance = async () => {
    for (const room of ['shop', 'till']) await advanceJob(context, room);
    const cards: { room: string; id: string; kind: string }[] = await shop.json('inbox');
    return cards.map(({ room, id, kind }) => `${room} ${id} ${kind}`).sort();
  };

  t.deepEqual(await advance(), ['shop D01 decision']);
  t.like(await shop.json('status', 'till'), [{ status: 'waiting_outside' }]);
  await shop.rooms('answer', 'shop', 'D01', 'a');
  t.deepEqual(await advance(), ['shop D02 decision']);
  t.deepEqual(await shop.messagesTo('t01'), []);
  await shop.rooms('answer', 'shop', 'D02', 'b');
  t.deepEqual(await advance(), []);
  t.regex((await shop.messagesTo('t01')).join(), /the owner asks you to make it pass/);

  await shop.set('T01', { state: 'review' });
  t.deepEqual(await advance(), ['shop D03 decision']);
  shop.commit(shop.repo, { 'total.txt': 'good' });
  t.deepEqual(await advance(), ['shop D04 land', 'till D01 land']);

  // The base breaks again, between the merge and the landing.
  shop.commit(shop.repo, { 'total.txt': 'worse' });
  await t.throwsAsync(shop.rooms('answer', 'shop', 'D04', 'a'), {
    message: /already fails on main/,
  });
  await advanceJob(context, 'shop');
  t.is((await shop.fields('T01')).state, 'done');
  t.like(await shop.json('status', 'shop'), [{ cards: ['D05'] }]);

  const { worktree } = await shop.finish({ 'c.txt': 'c' });
  shop.box.git(worktree, 'merge', '--no-edit', 'main');
  shop.commit(worktree, { 'total.txt': 'good again' });
  await advanceJob(context, 'shop');
  t.like(await shop.json('status', 'shop'), [{ cards: ['D06'] }]);
  t.is((await shop.fields('D06')).type, 'land');
});
