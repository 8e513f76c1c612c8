// What a new worktree gets from a real repo, and what it must not get from the owner's shell.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { spawnReady } from '../../src/actions/sessions/spawn.ts';
import { startFor } from '../../src/launch/choices.ts';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { worktreeVariables } from '../../src/workspace/variables.ts';
import { inProcess } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';
import { withItems } from '../support/shell-agents.ts';
import { openShop, type Shop } from '../support/shop.ts';
import { until } from '../support/until.ts';

const start = async (shop: Shop) =>
  workerSpec(shop.context, { room: 'shop', item: await shop.add() });

test("no variable leads a worktree's commands back into the main checkout", async (t) => {
  const { box, home } = await inProcess(t);
  const [repo, own] = [box.repo('my shop'), box.folder('my shop-r-t01')];
  const [link, outer, plain] = [join(box.root, 'link'), box.folder('outer'), box.folder('plain')];
  symlinkSync(repo, link);
  const key = box.write(join(repo, 'key.json'), '');
  const finder = `MAPPING: dict[str, str] = {'shop': '${repo}/lib/shop'}`;
  box.write(join(outer, 'lib/python3.12/site-packages/__editable___shop_finder.py'), finder);
  box.write(join(box.root, 'system/lib/python3.9/site-packages/shop.pth'), `${repo}/src\n`);
  for (const venv of [outer, plain, `${repo}/env`]) box.write(join(venv, 'pyvenv.cfg'), '');
  const changes = async (env: NodeJS.ProcessEnv) => {
    const { ROOMS_PORT_BASE: _, ...rest } = await worktreeVariables(
      { paths: home, repo, env },
      own,
    );
    return rest;
  };
  const active = (venv: string) => ({ VIRTUAL_ENV: venv, PATH: `${venv}/bin:/bin` });
  const cases: [NodeJS.ProcessEnv, NodeJS.ProcessEnv][] = [
    [{ NODE_PATH: `/opt:${repo}/lib:${repo}-2` }, { NODE_PATH: `/opt:${own}/lib:${repo}-2` }],
    [{ OPTIONS: `--from=${link} -v` }, { OPTIONS: `--from=${own} -v` }],
    [{ DATABASE: `sqlite:///${repo}/db` }, { DATABASE: `sqlite:///${own}/db` }],
    [{ KEY: key, CLAUDE_CONFIG_DIR: `${repo}/.c`, ...active(plain) }, {}],
    [active(`${repo}/env`), { VIRTUAL_ENV: undefined, PATH: `${own}/env/bin:/bin` }],
    [active(outer), { VIRTUAL_ENV: undefined, PATH: '/bin', PYTHONPATH: `${own}/lib` }],
    [
      { PATH: `${box.root}/system/bin` },
      { PATH: `${box.root}/system/bin`, PYTHONPATH: `${own}/src` },
    ],
  ];
  for (const [env, expected] of cases) t.deepEqual(await changes(env), expected);
  box.write(join(own, '.venv/pyvenv.cfg'), '');
  t.deepEqual(await changes(active(outer)), active(`${own}/.venv`));
});

test('with an editable install of the main checkout active, the gate still tests the change', async (t) => {
  const box = new Sandbox(t);
  const venv = join(box.root, 'venv');
  execFileSync('python3', ['-m', 'venv', '--without-pip', venv], { env: box.env });
  const where = ['-c', 'import site; print(site.getsitepackages()[0], end="")'];
  const packages = execFileSync(`${venv}/bin/python`, where, { encoding: 'utf8' });
  box.write(join(packages, '__editable__.till.pth'), `${box.root}/app/src\n`);
  Object.assign(box.env, { VIRTUAL_ENV: venv, PATH: `${venv}/bin:${box.env.PATH}` });
  const shop = await openShop(t, { box, files: { 'src/till.py': 'works = True' } });
  await shop.rooms('setup', '--gate', 'python3 -B -c "import till; assert till.works"');
  await shop.finish({ 'src/till.py': 'works = False' });
  await t.throwsAsync(shop.rooms('merge', 'shop', 'T01'));
  t.regex((await shop.messagesTo('t01')).join(), /AssertionError/);
});

test("hooks in a folder that git ignores, as husky's are, run in a worktree", async (t) => {
  const shop = await openShop(t, { files: { '.husky/pre-commit': 'echo refused >&2; exit 1' } });
  shop.box.write(join(shop.repo, '.husky/_/.gitignore'), '*');
  shop.box.write(join(shop.repo, '.husky/_/pre-commit'), '#!/bin/sh\nsh .husky/pre-commit', 0o755);
  shop.git('config', 'core.hooksPath', '.husky/_');
  const { cwd } = await start(shop);
  t.is(shop.box.git(cwd, 'status', '--porcelain'), '');
  t.throws(() => shop.commit(cwd, { 'a.txt': 'a' }), { message: /refused/ });
});

test('a worker has the instructions that the owner has not committed, and commits none', async (t) => {
  const files = { '.gitignore': '*.local.md\n.claude/\nvendor/', 'AGENTS.md': 'Old.' };
  const shop = await openShop(t, { files });
  const write = (name: string, text: string) => shop.box.write(join(shop.repo, name), text);
  const ignored = ['CLAUDE.local.md', 'web/CLAUDE.local.md', '.claude/rules/style.md'];
  for (const name of [...ignored, 'vendor/CLAUDE.md']) write(name, 'Ignored.');
  write('CLAUDE.md', '\ufeffUse tabs.\r\n');
  write('AGENTS.md', 'Changed.');
  const { cwd, prompt } = await start(shop);
  for (const name of ignored) t.is(shop.read(cwd, name), 'Ignored.');
  t.regex(prompt, /from CLAUDE.md.*\n\nUse tabs\./);
  t.regex(prompt, /from AGENTS.md.*\n\nChanged\./);
  t.notRegex(prompt, /Ignored/);
  t.is(shop.box.git(cwd, 'status', '--porcelain'), '');
});

test("a job asked for in a monorepo's folder is told the folder and its instructions", async (t) => {
  const { box, rooms, read } = await inProcess(t);
  const repo = box.repo();
  box.write(join(repo, 'apps/till/CLAUDE.md'), 'Prices are in pence.');
  box.git(repo, 'add', '.');
  box.git(repo, 'commit', '-m', 'Add the till');
  box.cwd = join(repo, 'apps/till');
  box.write(join(repo, '.rooms/team.yaml'), 'roles: {builder: {backend: echo}}');
  const record = 'printf %s "$1" >../told.new; mv ../told.new ../told; sleep 600';
  box.configure({ backends: { echo: { command: ['sh', '-c', record, 'sh', '{prompt}'] } } });
  await rooms('do Round');
  t.regex(read('round', 'T01'), /in the folder apps\/till.*\n- apps\/till\/CLAUDE.md\n/);
  await until('the worker to start', () => existsSync(join(box.root, 'told')));
  t.regex(readFileSync(join(box.root, 'told'), 'utf8'), /Prices are in pence/);
});

test('in an unlocked git-crypt repo, secrets stay encrypted unless the bootstrap unlocks them', async (t) => {
  const shop = await openShop(t);
  const { box } = shop;
  execFileSync('git-crypt', ['init'], { cwd: shop.repo, env: box.env, stdio: 'pipe' });
  shop.commit(shop.repo, { '.gitattributes': 'secret filter=git-crypt diff=git-crypt' });
  shop.commit(shop.repo, { secret: 'plain' });
  const { worktree } = await shop.finish({ 'a.txt': 'a' });
  const encrypted = readFileSync(join(worktree, 'secret'));
  t.regex(encrypted.toString(), /^.GITCRYPT/);
  t.throws(() => shop.commit(worktree, { secret: 'leak' }), { message: /has no key/ });
  box.write(join(worktree, 'secret'), encrypted);
  await shop.rooms('merge', 'shop', 'T01');

  const unlock = 'git-crypt unlock "$ROOMS_REPO/.git/git-crypt/keys/default"';
  await shop.rooms('setup', '--bootstrap', unlock, '--gate', 'grep -q plain secret');
  await shop.finish({ secret: 'plain and new' });
  await shop.rooms('merge', 'shop', 'T02');
  await shop.rooms('land', 'shop');
  await shop.rooms('answer', 'shop', 'D01', 'a');
  t.is(shop.read(shop.repo, 'secret'), 'plain and new');
  t.regex(shop.git('cat-file', 'blob', 'main:secret'), /^.GITCRYPT/);
});

test('each worktree keeps its own ports, and is torn down before it is pruned', async (t) => {
  const note = (step: string) => `echo ${step} $ROOMS_PORT_BASE >> ../\${PWD##*-}.log`;
  const commands = {
    bootstrap: note('up'),
    gate: note('gate'),
    teardown: `${note('down')}; false`,
  };
  const shop = await openShop(t, { team: JSON.stringify({ repo: commands }) });
  const log = (name: string) => shop.read(shop.box.root, `${name}.log`);
  const { worktree } = await shop.finish({ 'a.txt': 'a' });
  const first = (await workerSpec(shop.context, { room: 'shop', item: 'T01' })).env.ROOMS_PORT_BASE;
  const second = (await start(shop)).env.ROOMS_PORT_BASE;
  t.true(Math.abs(Number(first) - Number(second)) >= 20);
  const member = newMember(shop.context.home, { room: 'shop', name: 't01' }, 'worker');
  const spec = await workerSpec(shop.context, { room: 'shop', item: 'T01' });
  const { instructions } = startFor(shop.context, member, spec);
  t.true(instructions.includes(commands.gate) && instructions.includes(`start at ${first}`));
  await shop.rooms('merge', 'shop', 'T01');
  t.regex(log('int.gate'), /^up (\d+)\ngate \1\n$/);
  await shop.rooms('prune', 'shop');
  t.is(log('t01'), `up ${first}\n`);
  await shop.rooms('prune', 'shop', '--yes');
  t.deepEqual([log('t01'), existsSync(worktree)], [`up ${first}\ndown ${first}\n`, false]);
  t.regex(shop.shown.join('\n'), /warning: The teardown .* exited with 1/);

  shop.box.write(shop.teamFile, `repo: {teardown: 'echo edited >> ../t02.log'}`);
  await shop.set('T02', { state: 'dropped' });
  await shop.rooms('prune', 'shop', '--yes');
  t.is(log('t02'), `up ${second}\n`);
});

test('ready items are set up side by side, within the cap', async (t) => {
  const { box, rooms, contextOf } = await withItems(t, 3);
  // Each bootstrap ends only once the other has begun.
  const meet = 'mkfifo ../meet; if [ $ROOMS_ROLE = t01 ]; then cat ../meet; else echo >../meet; fi';
  await rooms('setup --bootstrap', meet);
  const attempts = await spawnReady(contextOf(), { room: 'export', backend: 'idle' });
  t.deepEqual(
    attempts.map((each) => ('started' in each ? each.started.outcome : each.failure)),
    ['started', 'started', 'queued'],
  );
  t.false(existsSync(join(box.root, 'shop-export-t03')));
});
