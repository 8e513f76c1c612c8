import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { mergeItems } from '../../src/actions/merging/merge.ts';
import { runningGates } from '../../src/workspace/gate-progress.ts';
import { INT, isRunning, openShop } from '../support/shop.ts';
import { until } from '../support/until.ts';

test('two items that pass alone and fail together do not both merge', async (t) => {
  const shop = await openShop(t, {
    team: `repo: {gate: 'if [ -e a.txt ] && [ -e b.txt ]; then echo they clash; exit 3; fi'}`,
  });
  const main = shop.git('rev-parse', 'main');
  const first = await shop.finish({ 'a.txt': 'a' });
  await shop.finish({ 'b.txt': 'b' });
  await shop.finish({ 'c.txt': 'c' });
  const { code, stdout, stderr } = await shop.box.run(['merge', 'shop', 't1', 't2', 't3']);

  t.is(code, 1);
  t.regex(stdout, /T01 is merged.*\nthey clash\nT03 is merged/);
  t.regex(stderr, /rooms: T02 is back with its worker.*exited with 3/);
  t.deepEqual(shop.filesOn(INT), ['README.md', 'a.txt', 'c.txt']);
  t.is(shop.git('rev-parse', 'main'), main);
  t.like(await shop.fields('T01'), { state: 'done', merged: first.tip });
  t.is((await shop.fields('T02')).state, 'doing');
  t.regex((await shop.messagesTo('t02')).join(), /git merge rooms\/shop\/int.*they clash/s);
});

test('merges started together take turns, and a conflict names its files', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'same 名.txt': 'one' });
  await shop.finish({ 'same 名.txt': 'two' });
  const runs = await Promise.all(['T01', 'T02'].map((id) => shop.box.run(['merge', 'shop', id])));
  t.deepEqual(runs.map(({ code }) => code).sort(), [0, 1]);
  t.regex(runs.map(({ stderr }) => stderr).join(), /conflict in same 名.txt/);
  t.regex(runs.map(({ stdout }) => stdout).join(), /No gate is configured/);
});

test('unfinished and uncommitted work is refused', async (t) => {
  const shop = await openShop(t);
  const { worktree } = await shop.finish({ 'a.txt': 'a' });
  shop.box.write(join(worktree, 'forgotten.txt'), '');
  await shop.add();
  t.regex((await shop.box.run(['merge', 'shop', 'T01'])).stderr, /uncommitted.*forgotten.txt/);
  t.regex((await shop.box.run(['merge', 'shop', 'T02'])).stderr, /T02 is todo/);
  t.deepEqual(shop.filesOn(INT), ['README.md']);
});

test('a long gate shows its progress, blocks no other command, and dies with rooms', async (t) => {
  const shop = await openShop(t, {
    team: `repo: {gate: 'sleep 600 & echo $! | tee ../pid; wait'}`,
  });
  const { box, context } = shop;
  await shop.finish({ 'a.txt': 'a' });
  const merging = box.start(['merge', 'shop', 'T01']);
  t.teardown(() => merging.child.kill('SIGKILL'));
  const gate = await until('the gate', () =>
    runningGates(context.home, 'shop').find((it) => it.lastLine),
  );
  t.like(gate, { member: 'T01', stage: 'merge' });

  await shop.finish({ 'b.txt': 'b' });
  await shop.rooms('log', 'shop', 'T01', 'meanwhile');
  await shop.rooms('diff', 'shop', 'T02');
  await shop.rooms('prune', 'shop', '--yes');
  t.true(isRunning(gate.lastLine));

  merging.child.kill('SIGKILL');
  await until('the gate to end', () => !isRunning(gate.lastLine));
  await merging.outcome;
  t.deepEqual(runningGates(context.home, 'shop'), []);
});

test('a timeout kills all that the gate started', async (t) => {
  const shop = await openShop(t, {
    team: `repo: {gate_timeout: 1, gate: '(trap "" TERM; sleep 600) & echo $! > ../pid; wait'}`,
  });
  await shop.finish({ 'a.txt': 'a' });
  t.regex((await shop.box.run(['merge', 'shop', 'T01'])).stderr, /timed out after 1 s/);
  await until('the child to end', () => !isRunning(shop.read(shop.box.root, 'pid')));
});

test("the gate's worktree is set up again only when a manifest changes", async (t) => {
  const shop = await openShop(t, {
    files: { '.gitignore': 'deps\n' },
    team: `repo: {bootstrap: 'touch deps; echo $ROOMS_ROLE >> ../runs', gate: test -e deps}`,
  });
  for (const name of ['a.txt', 'b.txt', 'package-lock.json']) await shop.finish({ [name]: '{}' });
  await shop.rooms('merge', 'shop', 'T01', 'T02', 'T03');
  t.is(shop.read(shop.box.root, 'runs'), 't01\nt02\nt03\nmerge\nmerge\n');
});

test('a failed bootstrap sends back only an item that changed the dependencies', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'a.txt': 'a' });
  await shop.finish({ 'package.json': '{' });
  await shop.useTeam('repo: {bootstrap: echo Out of sync; false, gate: "true"}');
  t.like(await mergeItems(shop.context, { room: 'shop', ids: ['T01', 'T02'] }), [
    { outcome: 'refused' },
    { outcome: 'failed' },
  ]);
  t.is((await shop.fields('T01')).state, 'review');
  t.regex((await shop.messagesTo('t02')).join(), /bootstrap.*exited with 1.*\n\nOut of sync/s);
});

test('a pruned item can be merged again after the integration branch was deleted', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'a.txt': 'a' });
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('prune', 'shop', '--yes');
  shop.git('branch', '-D', INT);
  await shop.rooms('merge', 'shop', 'T01');
  t.deepEqual(shop.filesOn(INT), ['README.md', 'a.txt']);
});

test('a reverted item can be merged again, whole', async (t) => {
  const shop = await openShop(t);
  const { box } = shop;
  const { worktree } = await shop.finish({ 'a.txt': 'a' });
  await shop.finish({ 'b.txt': 'b' });
  t.regex((await box.run(['revert', 'shop', 'T01'])).stderr, /has not merged T01/);
  await shop.rooms('merge', 'shop', 'T01', 'T02');
  await shop.rooms('revert', 'shop', 'T01');
  t.regex(await shop.rooms('revert', 'shop', 'T01'), /already out/);
  t.deepEqual(shop.filesOn(INT), ['README.md', 'b.txt']);
  t.like(await shop.fields('T01'), { state: 'review', merged: '' });

  shop.commit(worktree, { 'fix.txt': 'fix' });
  await shop.rooms('merge', 'shop', 'T01');
  t.deepEqual(shop.filesOn(INT), ['README.md', 'a.txt', 'b.txt', 'fix.txt']);
  await shop.rooms('revert', 'shop', 'T01');
  t.deepEqual(shop.filesOn(INT), ['README.md', 'b.txt']);
});

test('sync brings the base in under the gate', async (t) => {
  const shop = await openShop(t, { team: 'repo: {gate: test ! -e bad.txt}' });
  await shop.finish({ 'a.txt': 'a' });
  shop.commit(shop.repo, { 'new.txt': 'new' });
  t.regex(await shop.rooms('sync', 'shop'), /now has all of main/);
  shop.commit(shop.repo, { 'bad.txt': 'bad' });
  t.is((await shop.box.run(['sync', 'shop'])).code, 1);
  t.deepEqual(shop.filesOn(INT), ['README.md', 'new.txt']);
});

test("the brief's own integration branch moves with its checkout, and is never the base", async (t) => {
  const shop = await openShop(t);
  const checkout = `${shop.repo}-shop-int`;
  shop.git('worktree', 'add', '-b', 'feature', checkout);
  shop.box.write(join(checkout, 'draft'), 'mine');
  await shop.rooms('set', 'shop', 'BRIEF', `code=feature at ${checkout}`);
  await shop.finish({ 'a.txt': 'a' });
  await shop.set('BRIEF', { code: 'main' });
  t.regex((await shop.box.run(['merge', 'shop', 'T01'])).stderr, /only a land card may move/);
  await shop.set('BRIEF', { code: 'feature' });
  await shop.rooms('merge', 'shop', 'T01');
  t.true(['a.txt', 'draft'].every((name) => existsSync(join(checkout, name))));
});
