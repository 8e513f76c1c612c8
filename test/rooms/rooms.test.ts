import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { inProcess, withSamples } from '../support/in-process.ts';

test('a repo has one open room, however it is reached', async (t) => {
  const { box, rooms, json } = await inProcess(t);
  const repo = box.repo('my shop, "検索".v2');
  await rooms("new shop Shop --goal 'Sell things'");
  t.like(await json('show . BRIEF'), {
    fields: { repos: [repo] },
    sections: { Goal: 'Sell things' },
  });

  symlinkSync(repo, join(box.root, 'link'));
  box.git(repo, 'worktree', 'add', '../linked');
  await rooms('pause shop');
  for (const path of [box.folder('my shop, "検索".v2/src'), '../link', '../linked']) {
    await t.throwsAsync(rooms('new other Other --repo', path), { message: /open room shop/ });
  }
  t.false(existsSync(join(box.home, 'other')));
  await rooms('close shop done');
  await rooms('new other Other');
  await t.throwsAsync(rooms('reopen shop'), { message: /open room other/ });
});

test('of two rooms made at once for one repo, one is made', async (t) => {
  const { box, rooms } = await inProcess(t);
  box.repo();
  const results = await Promise.allSettled([rooms('new one One'), rooms('new two Two')]);
  t.deepEqual(results.map(({ status }) => status).sort(), ['fulfilled', 'rejected']);
});

test('a bad name, a taken name or a folder that is no repo leaves nothing half made', async (t) => {
  const { box, rooms } = await withSamples(t);
  await t.throwsAsync(rooms('new shop Shop'), { message: /not a git repo.*--repo/ });
  await t.throwsAsync(rooms("new 'My Shop' Shop --no-repo"), { message: /Try "my-shop"/ });
  await t.throwsAsync(rooms('new ../shop Shop --no-repo'), { message: /only a-z/ });
  await t.throwsAsync(rooms('new export Again --no-repo'), { message: /exists/ });
  t.deepEqual(
    readdirSync(box.home).filter((name) => !name.startsWith('.')),
    ['export', 'old-site', 'search'],
  );
});

test('a paused room starts nothing, and its lead is told', async (t) => {
  const { rooms, json, status } = await withSamples(t);
  await rooms('pause search');
  t.regex(await rooms('pause search'), /already/);
  await t.throwsAsync(rooms('set search T01 state=doing'), { message: /paused/ });
  await rooms('answer search A01 note --note all');
  t.is((await status('search')).status, 'paused');
  await rooms('resume search');
  t.deepEqual(
    (await json('messages search')).map(({ event }) => event),
    ['paused', 'answered', 'resumed'],
  );
});

test('a room closes when its work has ended, and then takes nothing new', async (t) => {
  const { rooms, json } = await withSamples(t);
  await t.throwsAsync(rooms('close search over'), { message: /Still open: T01/ });
  await rooms("close search 'gave up: too slow' --force");
  t.regex((await json('show search BRIEF')).fields.closed, /Z gave up: too slow$/);
  await t.throwsAsync(rooms('add search More'), { message: /rooms reopen search/ });
  await t.throwsAsync(rooms('ask search More? --text'), { message: /rooms reopen search/ });
  await rooms('reopen search');
  t.regex(await rooms('add search More'), /^T02/);
});

test('the digest tells what happened since the owner last looked', async (t) => {
  const { rooms, json } = await withSamples(t);
  await rooms('answer export D02 a');
  await rooms('done export T02 --tick all --done lines --next T03');
  t.like((await json('digest')).rooms, [
    { room: 'export', decided: [{ id: 'D02' }], finished: [{ id: 'T02' }] },
    undefined,
  ]);
  t.regex(await rooms('digest'), /^Nothing/);
  t.regex(await rooms('digest export --since 8h'), /D02 answered a.*T02 is done/s);
});
