// Several jobs in one repo, whose yeses outlast each other's landings.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { answerCard } from '../../src/actions/cards/answer.ts';
import { addItem } from '../../src/actions/items/add.ts';
import { changeRoom } from '../../src/change/change.ts';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { advanceJob } from '../../src/merging/job.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { landingDuty } from '../../src/sweep/landings.ts';
import { overtakenDuty } from '../../src/sweep/overtaken.ts';
import { runDuty } from '../support/duties.ts';
import { killedAfter } from '../support/fatal.ts';
import { openShop } from '../support/shop.ts';

type Files = Record<string, string>;

/** The shop's repo, with jobs that have worktrees and no agents. */
async function withJobs(t: ExecutionContext, team = 'repo: {gate: "true"}') {
  const shop = await openShop(t, { files: { list: 'one\n', '.rooms/team.yaml': team } });
  const { context, rooms, json } = shop;
  await rooms('check', '--approve');
  const set = (room: string, id: string, key: string, value: string) =>
    changeRoom(context, room, async (change) => {
      const record = await change.record(id);
      record.doc.setField(key, value);
      change.save(record);
    });
  async function handIn(room: string, files: Files) {
    shop.commit(`${shop.repo}-${room}-t01`, files);
    await set(room, 'T01', 'state', 'done');
    await advanceJob(context, room);
  }
  return {
    ...shop,
    handIn,
    async job(room: string, files: Files) {
      await rooms('new', room, room, '--beside');
      await set(room, 'BRIEF', 'lead', 'none');
      await addItem(context, { room, title: room, acceptance: ['works'], inputs: ['the code'] });
      await workerSpec(context, { room, item: 'T01' });
      await handIn(room, files);
    },
    mergeMain: (room: string) =>
      shop.box.git(`${shop.repo}-${room}-t01`, 'merge', '-Xours', 'main'),
    /** As the dashboard and the page answer: without waiting for the landing. */
    press: (room: string, id = 'D01') => answerCard(context, { room, id, choice: 'a' }),
    async sweep() {
      const snapshot = await readSnapshot(context.home);
      for (const duty of [landingDuty(), overtakenDuty()]) {
        await runDuty(duty, { context, snapshot, byHand: true, wokeUp: false });
      }
    },
    cards: async () =>
      (await json('inbox')).map(({ room, id }: Files) => `${room} ${id}`).sort() as string[],
    sentence: async (room: string) => (await json('status', room))[0].sentence,
    landings: () =>
      shop.git('log', '--first-parent', '--format=%s', 'main').split('\n').slice(0, -2),
  };
}

test('yeses land in their order, each under the gate, and open cards stay as they are', async (t) => {
  const gate = 'repo: {land: squash, gate: "! test -e a -a -e red"}';
  const { job, press, sweep, cards, sentence, landings, json, rooms, ...shop } = await withJobs(
    t,
    gate,
  );
  for (const name of ['a', 'b', 'c', 'red']) await job(name, { [name]: name });
  const versionOfRed = async () =>
    (await json('inbox')).find(({ room }: Files) => room === 'red').version;
  const version = await versionOfRed();
  await press('a');
  t.like(await press('c'), {
    effect: 'D01 has your yes, and lands on main in its turn, once the gate passes there.',
  });
  await press('b');
  t.deepEqual([await cards(), landings()], [['red D01'], ['a']]);
  t.regex(await sentence('b'), /D01 has your yes/);

  await sweep();
  t.deepEqual(landings(), ['b', 'c', 'a']);
  t.is(await versionOfRed(), version);
  await t.throwsAsync(rooms('answer', 'red', 'D01', 'a'), {
    message:
      /D01 has not landed\. The gate fails on it with the new main, so it is back with its worker/,
  });
  t.is((await json('show', 'red', 'T01')).fields.state, 'doing');

  shop.box.git(`${shop.repo}-red-t01`, 'rm', 'red');
  await shop.handIn('red', { green: '' });
  t.like(await json('inbox'), [{ id: 'D02' }]);
  t.regex((await json('inbox'))[0].why, /asked again\. The change is no longer the one/);
  t.is(landings().length, 3);
});

test('a job waits behind the card that it conflicts with, and so takes one yes', async (t) => {
  const { job, press, cards, sentence, context, ...shop } = await withJobs(t);
  await job('a', { list: 'a\n' });
  await job('b', { list: 'b\n' });
  t.deepEqual(await cards(), ['a D01']);
  t.regex(await sentence('b'), /conflicts with a, so it waits for D01 there/);
  await press('a');
  await advanceJob(context, 'b');
  shop.mergeMain('b');
  await shop.handIn('b', { list: 'a and b\n' });
  t.regex(await shop.rooms('answer', 'b', 'D01', 'a'), /Landed on main/);
  t.is(shop.read(shop.repo, 'list'), 'a and b\n');
});

test('a card that has come to conflict is taken back, and being overtaken is no failure', async (t) => {
  const { job, sweep, cards, context, repo, ...shop } = await withJobs(t);
  const state = async () => (await shop.json('show', 'a', 'T01')).fields.state;
  await job('a', { list: 'a\n' });
  shop.commit(repo, { other: '' });
  await sweep();
  t.deepEqual(await cards(), ['a D01']);

  for (const round of [1, 2, 3]) {
    shop.commit(repo, { list: `${round}\n` });
    await sweep();
    await advanceJob(context, 'a');
    t.deepEqual([await cards(), await state()], [[], 'doing']);
    shop.mergeMain('a');
    await shop.handIn('a', { list: `${round} and a\n` });
  }
  t.like(await shop.json('inbox'), [{ id: 'D04', kind: 'land' }]);
});

test('the lead hears when a landing puts its card in conflict', async (t) => {
  const { job, press, sweep, cards, rooms, ...shop } = await withJobs(t);
  await job('a', { list: 'a\n' });
  await shop.finish({ list: 'feature\n' });
  await rooms('merge', 'shop', 'T01');
  await rooms('land', 'shop');
  await press('a');
  await sweep();
  t.deepEqual(await cards(), []);
  t.regex((await shop.messagesTo('lead')).join(), /D01 is withdrawn: .* with main in list/);
});

test('a yes survives a conflict that is resolved with the same lines', async (t) => {
  const { job, press, sweep, cards, rooms, ...shop } = await withJobs(t);
  await job('a', { list: 'one\na\n' });
  await job('b', { list: 'one\nb\n' });
  await rooms('land', 'b');
  await press('a');
  await t.throwsAsync(rooms('answer', 'b', 'D01', 'a'), { message: /conflicts with main in list/ });
  shop.mergeMain('b');
  await shop.handIn('b', { list: 'one\na\nb\n' });
  await sweep();
  t.deepEqual([await cards(), shop.read(shop.repo, 'list')], [[], 'one\na\nb\n']);
});

test('a queued yes waits out a file in the way and a kill, and no commit of a stranger', async (t) => {
  const { job, press, sweep, sentence, landings, box, repo, ...shop } = await withJobs(t);
  for (const name of ['a', 'b', 'c']) await job(name, { [name]: name });
  await press('a');
  const mine = box.write(join(repo, 'b'), 'mine');
  await press('b');
  await sweep();
  t.regex(await sentence('b'), /has your yes, but cannot land yet\. Uncommitted changes to b /);
  t.is(readFileSync(mine, 'utf8'), 'mine');
  rmSync(mine);
  t.is((await killedAfter(box, ['git', '--ff-only'], ['sweep'])).code, null);
  await sweep();
  await advanceJob(shop.context, 'b');
  t.deepEqual([landings(), await sentence('b')], [['b', 'a'], 'Closed: Landed']);

  await press('c');
  shop.commit(repo, { hotfix: '' });
  await sweep();
  t.deepEqual(await shop.cards(), ['c D02']);
  t.false(shop.filesOn('main').includes('c'));
});

test('closing a room calls off its yes, so reopening it asks again', async (t) => {
  const { box, job, press, sweep, cards, landings, rooms } = await withJobs(t);
  for (const name of ['a', 'b', 'c']) await job(name, { [name]: name });
  for (const name of ['a', 'b', 'c']) await press(name);
  await rooms('close', 'b', 'Not after all', '--force');
  await rooms('reopen', 'b');

  const brief = join(box.home, 'c/BRIEF.md');
  const open = readFileSync(brief, 'utf8');
  const closed = `closed: ${new Date().toISOString().slice(0, 16)}Z By hand\n`;
  box.write(brief, open.replace(/^closed:.*\n/m, '').replace('---\n', `---\n${closed}`));
  await sweep();
  box.write(brief, open);
  await sweep();
  t.deepEqual([await cards(), landings()], [['b D02', 'c D02'], ['a']]);
});

test('cards that were written by hand with a yes land nothing', async (t) => {
  const { job, sweep, landings, box } = await withJobs(t);
  await job('a', { a: '' });
  const folder = join(box.home, 'a/decisions');
  const card = readFileSync(join(folder, readdirSync(folder)[0] ?? ''), 'utf8');
  for (const id of ['D02', 'D03']) {
    const text = card.replace('D01', id).replace('status: open', 'status: final\nlanding: queued');
    box.write(join(folder, `${id}-land.md`), `${text}a · human · 10:00\n`);
  }
  await sweep();
  t.deepEqual(landings(), []);
  t.regex(readFileSync(join(folder, 'D02-land.md'), 'utf8'), /landing: lapsed/);
});

test('an undo backs a closed and pruned job out, in its turn, and leaves nothing behind', async (t) => {
  const { job, press, rooms, json, ...shop } = await withJobs(t, 'repo: {land: squash}');
  await job('a', { a: '', list: 'a\n' });
  await job('b', { b: '' });
  await t.throwsAsync(rooms('land', 'a', '--undo'), { message: /has landed nothing/ });
  await press('a');
  await t.throwsAsync(rooms('revert', 'a', 'T01'), { message: /main still has it.*--undo/ });
  t.regex(await rooms('land', 'a', '--undo'), /^D02: .*back D01 out of main\. 2 files/);
  t.regex(await rooms('land', 'a', '--undo'), /^D02: /);
  t.regex(await rooms('diff', 'a', 'D02'), /-a\n\+one/);
  await rooms('answer', 'b', 'D01', 'a');
  t.regex(await rooms('answer', 'a', 'D02', 'a'), /Backed D01 out of main/);
  t.deepEqual(shop.filesOn('main'), ['.rooms/team.yaml', 'README.md', 'b', 'list']);
  t.deepEqual([shop.branches(), shop.worktreeCount(), await json('inbox')], [['main'], 1, []]);
  await t.throwsAsync(rooms('land', 'a', '--undo'), { message: /D02 has already backed a out/ });
});
