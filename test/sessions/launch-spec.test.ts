import { existsSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { seatNames, seatSpec, workerSpec } from '../../src/launch/member-spec.ts';
import { openShop, type Shop } from '../support/shop.ts';

const spec = ({ context }: Shop, item: string) => workerSpec(context, { room: 'shop', item });

test('a new worktree is copied into, then bootstrapped, once', async (t) => {
  const shop = await openShop(t, {
    name: "it's a.shop 店",
    files: { '.gitignore': '*.local\ncerts\nlog\n', '.worktreeinclude': '\ufeffcerts/*.pem\r\n' },
    team: `repo:
  copy: [.env.local, gone.local]
  bootstrap: cat - .env.local; echo "$ROOMS_ROLE|$ROOMS_REPO|$TMUX$CLAUDECODE" >> log
roles: {builder: {}}`,
  });
  const { box, repo, shown, read } = shop;
  for (const name of ['.env.local', 'certs/a.pem', 'certs/b.key'])
    box.write(join(repo, name), 'dev');
  const id = await shop.add({ owner: 'builder' });
  Object.assign(box.env, { TMUX: 'x', CLAUDECODE: '1' });
  const { cwd, branch } = await spec(shop, id);
  await spec(shop, id);

  t.deepEqual([cwd, branch], [`${repo}-shop-t01`, 'rooms/shop/t01']);
  t.is(read(cwd, 'log'), `builder|${repo}|\n`);
  t.deepEqual(
    ['a.pem', 'b.key'].map((name) => existsSync(join(cwd, 'certs', name))),
    [true, false],
  );
  t.true(shown.includes('dev'));
  t.regex(shown.join('\n'), /warning: .*gone.local/);
});

test('a failed set-up removes a new worktree, spares an old one, and runs again', async (t) => {
  const shop = await openShop(t, {
    team: 'repo: {bootstrap: "echo no network; test -e ../online"}',
  });
  const id = await shop.add();
  await t.throwsAsync(spec(shop, id), { message: /exited with 1 \(no network\)/ });
  t.is(shop.worktreeCount(), 1);
  t.false(shop.branches().includes('rooms/shop/t01'));

  const worktree = `${shop.repo}-shop-t01`;
  shop.git('worktree', 'add', '-b', 'rooms/shop/t01', worktree);
  shop.box.write(join(worktree, 'draft'), 'mine');
  await t.throwsAsync(spec(shop, id));
  shop.box.write(join(shop.box.root, 'online'), '');
  await (await spec(shop, id)).undo();
  t.is(shop.read(worktree, 'draft'), 'mine');
  t.is(shop.shown.filter((line) => line === 'no network').length, 3);
});

test('undo removes an untouched worktree, and one that was deleted is made again', async (t) => {
  const shop = await openShop(t);
  const id = await shop.add();
  await (await spec(shop, id)).undo();
  t.is(shop.worktreeCount(), 1);

  const { cwd, undo } = await spec(shop, id);
  shop.commit(cwd, { 'a.txt': 'a' });
  await undo();
  rmSync(cwd, { recursive: true });
  await spec(shop, id);
  t.is(shop.read(cwd, 'a.txt'), 'a');
});

test('a symlink in copy, a folder in the way and an unmounted volume are refused', async (t) => {
  const shop = await openShop(t, { team: 'repo: {copy: [keys/id]}' });
  const { box, repo } = shop;
  const id = await shop.add();
  symlinkSync(box.folder('secrets'), join(repo, 'keys'));
  await t.throwsAsync(spec(shop, id), { message: /symlink/ });

  const mine = box.write(`${repo}-shop-t01/mine`, '');
  await t.throwsAsync(spec(shop, id), { message: /in the way/ });
  t.true(existsSync(mine));

  await shop.useTeam(`storage: {volume: ${box.folder('volume')}, root: trees}`);
  await t.throwsAsync(spec(shop, id), { message: /volume is not mounted/ });
  t.is(shop.worktreeCount(), 1);
});

test('an item starts from its merged dependencies, or from the branch that it reviews', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'a.txt': 'a' });
  const [dependent, reviewing] = [
    await shop.add({ dependsOn: ['T01'] }),
    await shop.add({ reviews: 'T01' }),
  ];
  await t.throwsAsync(spec(shop, dependent), { message: /rooms merge shop T01/ });
  t.is(shop.read((await spec(shop, reviewing)).cwd, 'a.txt'), 'a');
  await shop.rooms('merge', 'shop', 'T01');
  t.is(shop.read((await spec(shop, dependent)).cwd, 'a.txt'), 'a');
  t.like(await spec(shop, await shop.add({ research: true })), {
    cwd: shop.repo,
    branch: undefined,
  });
});

test("a seat gets its role's layers, permissions, environment and temp folder", async (t) => {
  const shop = await openShop(t);
  const { box, context, repo } = shop;
  box.write(join(box.home, 'shop/common.md'), 'For @@OWNER@@ in @@ROOM@@.');
  box.write(join(box.home, 'shop/project.md'), '@@ROSTER@@');
  await shop.useTeam(`prompts: {project: project.md, common: common.md}
permissions: {deny: [WebFetch]}
sessions: {claude: {model: haiku, args: [--verbose]}}
roles:
  zed:
    kind: executor
    summary: fixes
    prompt_text: You are @@ROLE@@ in @@WORKDIR@@.
    skills: [{audit: on login code}]
    kickoff: Wait in @@ROOM@@.
    env: {LOGIN: ~/login}
    tmpdir: ~/zed
    permissions: {deny: [Write]}
  builder: {}
  abe: {kind: scout, workdir: {type: project}}`);
  const zed = await seatSpec(context, { room: 'shop', name: 'zed' });
  const tmpdir = join(box.user, 'zed');

  t.deepEqual(await seatNames(context, 'shop'), ['zed', 'abe']);
  t.regex(
    zed.prompt,
    /^For Test in shop\..*- zed \(executor\): fixes.*You are zed in \S+app-shop-zed\..*- audit: on login code$/s,
  );
  t.like(zed, { kickoff: 'Wait in shop.', model: 'haiku', args: ['--verbose'] });
  t.deepEqual(zed.permissions, {
    allow: [`Edit(/${tmpdir}/**)`],
    ask: [],
    deny: ['WebFetch', 'Write'],
  });
  const { ROOMS_PORT_BASE = '', ...env } = zed.env;
  t.regex(ROOMS_PORT_BASE, /^\d+$/);
  t.deepEqual(env, {
    LOGIN: join(box.user, 'login'),
    TMPDIR: tmpdir,
    CLAUDE_CODE_TMPDIR: `${tmpdir}/claude`,
  });
  t.is(statSync(tmpdir).mode & 0o777, 0o700);
  t.is((await seatSpec(context, { room: 'shop', name: 'abe' })).cwd, repo);
});

test('a repo with no commits says what to do, and nothing is left behind', async (t) => {
  const shop = await openShop(t);
  shop.git('update-ref', '-d', 'refs/heads/main');
  await t.throwsAsync(spec(shop, await shop.add()), { message: /no commits yet. Make one/ });
  t.deepEqual([shop.branches(), shop.worktreeCount()], [[''], 1]);
});
