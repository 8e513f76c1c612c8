import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { advanceJob, finishJob } from '../../src/merging/job.ts';
import { Sandbox } from '../support/sandbox.ts';
import { INT, openShop } from '../support/shop.ts';

async function finishedJob(t: ExecutionContext, team?: string) {
  const shop = await openShop(t, { team });
  await shop.set('BRIEF', { lead: 'none' });
  const item = await shop.finish({ 'a.txt': 'a' });
  return { shop, item, advance: () => advanceJob(shop.context, 'shop') };
}

test('a plain no closes the room and keeps the work, which a reopening offers again', async (t) => {
  const { shop, advance } = await finishedJob(t);
  await advance();
  await advance();
  t.is((await shop.json('inbox')).length, 1);
  await shop.rooms('answer', 'shop', 'D01', 'b');
  t.regex((await shop.fields('BRIEF')).closed, /not to land/);
  t.deepEqual([shop.filesOn('main'), shop.filesOn(INT)], [['README.md'], ['README.md', 'a.txt']]);

  await shop.rooms('reopen', 'shop');
  await advance();
  t.like(await shop.json('inbox'), [{ id: 'D02', kind: 'land' }]);
});

test('a worker that merges into main itself does not pass for nothing to land', async (t) => {
  const { shop, advance } = await finishedJob(t);
  shop.git('merge', 'rooms/shop/t01');
  await advance();
  t.regex((await shop.fields('BRIEF')).closed, /T01 reached the base branch without a land card/);
  t.like(await shop.json('inbox'), [
    { title: 'Check T01, whose work reached main without a land card' },
  ]);
});

test('work that is handed in while the job looks at its room is not taken for no work', async (t) => {
  const { shop, advance } = await finishedJob(t);
  await shop.set('T01', { state: 'doing' });
  const file = join(shop.box.home, 'shop/items/T01-a-change.md');
  // The job first asks the time after it has looked for work to merge.
  const now = () => {
    shop.box.write(file, shop.read(file).replace('state: doing', 'state: done'));
    return new Date();
  };
  await advanceJob({ ...shop.context, now }, 'shop');
  await advance();
  t.like(await shop.json('inbox'), [{ kind: 'land' }]);
});

test('a job that is added as the room finishes keeps it open', async (t) => {
  const shop = await openShop(t);
  await shop.add();
  await finishJob(shop.context, 'shop', 'Landed');
  t.is((await shop.fields('BRIEF')).closed, '');
});

test('a conflict with main goes back to the worker, and then lands', async (t) => {
  const { shop, item, advance } = await finishedJob(t);
  shop.commit(shop.repo, { 'a.txt': 'theirs' });
  await advance();
  t.regex((await shop.messagesTo('t01')).join(), /git merge main/);

  shop.box.git(item.worktree, 'merge', '--strategy-option=ours', 'main');
  await shop.set('T01', { state: 'done' });
  await advance();
  await shop.rooms('answer', 'shop', 'D01', 'a');
  t.is(shop.read(shop.repo, 'a.txt'), 'a');
  t.deepEqual([shop.branches(), shop.worktreeCount()], [['main'], 1]);
});

test('work that keeps failing the gate goes to the owner, whose answer buys more tries', async (t) => {
  const { shop, advance } = await finishedJob(t, 'repo: {gate: test ! -e a.txt}');
  const handIn = async () => {
    await shop.set('T01', { state: 'done' });
    await advance();
    return (await shop.fields('T01')).state;
  };
  const states = [await handIn(), await handIn(), await handIn(), await handIn()];
  t.deepEqual(states, ['doing', 'doing', 'doing', 'blocked']);
  await shop.rooms('answer', 'shop', 'A01', 'note', '--note', 'Look at the gate');
  await advance();
  t.regex((await shop.messagesTo('t01')).at(-1) ?? '', /Look at the gate/);
  t.is(await handIn(), 'doing');
});

test('a repo with no commits gets no room', async (t) => {
  const box = new Sandbox(t);
  box.cwd = box.folder('empty');
  box.git(box.cwd, 'init');
  t.regex((await box.run(['do', 'Begin'])).stderr, /no commits yet/);
  t.false(existsSync(join(box.home, 'begin')));
});

test('a job room with several items, as the first release made them, lands on one card', async (t) => {
  const { shop, advance } = await finishedJob(t);
  await shop.finish({ 'b.txt': 'b' });
  await advance();
  await shop.rooms('answer', 'shop', 'D01', 'a');
  t.deepEqual(shop.filesOn('main'), ['README.md', 'a.txt', 'b.txt']);
  t.regex((await shop.fields('BRIEF')).closed, /Landed/);
});
