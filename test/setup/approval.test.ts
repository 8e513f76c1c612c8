import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { roomChoicesFile } from '../../src/state/files/workspace.ts';
import { keepSetup } from '../../src/team/repo-setup.ts';
import { inProcess, lead } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';
import { openShop } from '../support/shop.ts';

const AGENT = { env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'an-agent' } };

test('nothing in a team file runs before the owner approves that very content', async (t) => {
  const { box, context, repo, add, fields } = await openShop(t);
  const start = () => workerSpec(context, { room: 'shop', item: 'T01' });
  const useBootstrap = (mark: string) =>
    box.write(join(repo, '.rooms/team.yaml'), `repo: {bootstrap: touch ../${mark}}`);
  await add();
  useBootstrap('first');
  await t.throwsAsync(start, { message: /not approved.*D01/ });
  await t.throwsAsync(start, { message: /D01/ });
  t.regex((await box.json('inbox'))[0].why, /repo.bootstrap: "touch ..\/first"/);
  t.is((await box.run(['check', 'shop', '--approve'], AGENT)).code, 1);
  t.is((await box.run(['answer', 'shop', 'D01', 'a', '--quote', 'yes'], AGENT)).code, 1);

  useBootstrap('second');
  t.regex((await box.run(['answer', 'shop', 'D01', 'a'])).stderr, /changed since D01. Answer D02/);
  t.is((await fields('D01')).status, 'superseded');
  await box.rooms('answer', 'shop', 'D02', 'a');
  await start();
  t.deepEqual(
    ['first', 'second'].map((mark) => existsSync(join(box.root, mark))),
    [false, true],
  );
});

test('approving with check withdraws the card', async (t) => {
  const { box, teamFile, finish } = await openShop(t);
  await finish({ 'a.txt': 'a' });
  box.write(teamFile, 'repo: {gate: "true"}');
  t.regex((await box.run(['merge', 'shop', 'T01'])).stderr, /not approved/);
  t.regex(await box.rooms('check'), /Not approved yet.*\n {2}repo.gate: "true"/);
  await box.rooms('check', '.', '--approve');
  t.deepEqual(await box.json('inbox'), []);
  t.regex(await box.rooms('merge', 'shop', 'T01'), /gate `true` passed/);
});

test('taking the gate out, or the whole file away, needs approval too', async (t) => {
  const { box, teamFile, finish, rooms } = await openShop(t, { team: 'repo: {gate: "false"}' });
  await finish({ 'a.txt': 'a' });
  box.write(teamFile, 'repo: {}');
  await t.throwsAsync(rooms('merge', 'shop', 'T01'), { message: /not approved.*D01/ });
  t.regex(await rooms('check', 'shop'), /Not approved yet.*\n {2}no gate/);
  rmSync(teamFile);
  await t.throwsAsync(rooms('merge', 'shop', 'T01'), { message: /is gone.*D01/ });
  await rooms('answer', 'shop', 'D01', 'a');
  t.regex(await rooms('merge', 'shop', 'T01'), /merged/);
});

test('new --team copies the file with its prompts, and makes no room from a broken one', async (t) => {
  const box = new Sandbox(t);
  box.repo();
  box.write(join(box.root, 'shared.md'), 'Shared.');
  box.write(join(box.root, 'team/roles/a.md'), 'Own.');
  const file = join(box.root, 'team/team.yaml');
  box.write(file, 'roles:\n  a: {promt: roles/a.md}\n');
  const refused = await box.run(['new', 'shop', 'Shop', '--team', file]);
  t.regex(refused.stderr, /team.yaml:2: unknown key/);
  t.false(existsSync(join(box.home, 'shop/BRIEF.md')));
  t.like(await box.run(['check', file]), { code: 1, stdout: '' });

  box.write(file, 'prompts: {common: ../shared.md}\nroles:\n  a: {prompt: roles/a.md}\n');
  await box.rooms('new', 'shop', 'Shop', '--team', file);
  t.like(await box.json('check', 'shop'), {
    file: join(box.home, 'shop/team.yaml'),
    roles: [{ name: 'a', prompt_length: 'Shared.\n\nOwn.'.length }],
  });
});

test("a room's team file that turns off the repo's needs a card, even before any spawn", async (t) => {
  const { box, context, repo, teamFile, add, rooms, json } = await openShop(t);
  const start = () => workerSpec(context, { room: 'shop', item: 'T01' });
  await add();
  await rooms(
    'check',
    box.write(join(repo, '.rooms/team.yaml'), 'repo: {gate: make}'),
    '--approve',
  );
  box.write(teamFile, 'roles: {builder: {}}');
  await t.throwsAsync(start, { message: /not approved.*D01/ });
  t.regex((await json('inbox'))[0].why, /turns these off:\s+repo.gate: "make"/);
  t.false((await json('check', 'shop')).approved);
  await rooms('answer', 'shop', 'D01', 'a');
  await t.notThrowsAsync(start);
});

test("a team file that the owner gives to `new` replaces the repo's with no card", async (t) => {
  const { box, contextOf, rooms } = await inProcess(t);
  const repo = box.repo();
  await rooms('check --approve', box.write(join(repo, '.rooms/team.yaml'), 'repo: {gate: make}'));
  const own = box.write(join(box.root, 'own/team.yaml'), 'roles: {builder: {}}');
  await rooms('new shop Shop --repo', repo, '--team', own);
  await rooms('add shop One');
  await t.notThrowsAsync(workerSpec(contextOf(), { room: 'shop', item: 'T01' }));
});

test("taking the repo's approved gate away before any spawn needs a card", async (t) => {
  const { box, contextOf, rooms } = await inProcess(t);
  const file = box.write(join(box.repo(), '.rooms/team.yaml'), 'repo: {gate: make}');
  await rooms('check --approve', file);
  await rooms('new shop Shop --repo', dirname(dirname(file)));
  await rooms('add shop One');
  rmSync(file);
  await t.throwsAsync(workerSpec(contextOf(), { room: 'shop', item: 'T01' }), {
    message: /is gone/,
  });
});

test("no branch of the owner's moves until they have chosen it", async (t) => {
  const shop = await openShop(t);
  const { box, git, rooms } = shop;
  const asLead = (await inProcess(t, box)).as(lead('shop'));
  const merge = () => rooms('merge', 'shop', 'T01');
  await shop.finish({ 'a.txt': 'a' });
  const start = git('rev-parse', 'main');
  git('branch', 'mine');
  git('update-ref', 'refs/remotes/origin/shared', start);

  await asLead('set shop BRIEF code=shared');
  await t.throwsAsync(merge, { message: /names shared, .* answer D01/ });
  box.write(shop.teamFile, 'repo: {base: mine}');
  await asLead('set shop BRIEF code=main');
  await t.throwsAsync(merge, { message: /names main, .* answer D02/ });
  rmSync(shop.teamFile);
  const brief = join(box.home, 'shop/BRIEF.md');
  box.write(brief, shop.read(brief).replace('code: main', 'code: mine'));
  await t.throwsAsync(merge, { message: /names mine, .* answer D03/ });
  t.is(git('rev-parse', 'main', 'mine'), `${start}\n${start}`);
  t.deepEqual((await shop.json('status', 'shop'))[0].cards, ['D03']);

  await rooms('answer', 'shop', 'D03', 'a');
  t.regex(await merge(), /merged into mine/);
  // A room from an earlier version has no such file.
  roomChoicesFile(shop.context.home, 'shop').remove();
  t.regex(await rooms('sync', 'shop'), /mine already has/);
  await asLead('set shop BRIEF code=MAIN');
  await t.throwsAsync(merge, { message: /names MAIN, .* answer D04/ });
  await asLead('set shop BRIEF code=fresh');
  await rooms('sync', 'shop');
  t.regex(await merge(), /merged into fresh/);
});

test("a lead that names a repo's new path cannot leave its gate behind", async (t) => {
  const { box, repo, context, rooms, finish } = await openShop(t);
  keepSetup(context.home, repo, { gate: 'test -f a.txt' });
  await finish({ 'a.txt': 'a' });
  renameSync(repo, `${repo}2`);
  await (await inProcess(t, box)).as(lead('shop'))(`set shop BRIEF repos=${repo}2`);
  const merge = () => rooms('merge', 'shop', 'T01');
  await t.throwsAsync(merge, { message: /app2 has taken the place of .* gate .* answer D01/ });
  await rooms('set', 'shop', 'BRIEF', 'title=Another title');
  await t.throwsAsync(merge, { message: /answer D01/ });
  await rooms('answer', 'shop', 'D01', 'a');
  t.regex(await merge(), /`test -f a.txt` passed/);
});
