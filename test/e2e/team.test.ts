// What a team file changes for the real Claude Code.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { installRoot } from '../../src/base/install.ts';
import { withClaude } from '../support/claude.ts';
import { bash, say, tool } from '../support/model.ts';
import { isRunning } from '../support/shop.ts';
import { until } from '../support/until.ts';

const ITEM = ['add', 'shop', 'Fix it', '--owner', 'builder', '--acc', 'works', '--in', 'the code'];

test.serial("a role's deny rules, environment and temp folder reach its worker", async (t) => {
  const { box, model, repo } = await withClaude(t);
  box.write(join(repo, '.gitignore'), '.env\n');
  box.write(join(repo, '.env'), 'KEY=hunter2');
  box.write(
    join(repo, '.rooms/team.yaml'),
    `repo: {copy: [.env]}
permissions: {deny: ["Read(//**/.env)"]}
roles:
  builder:
    env: {FLAVOUR: mint}
    tmpdir: ~/builder
    permissions: {deny: ["Bash(touch *)"]}`,
  );
  const worktree = `${repo}-shop-t01`;
  const note = join(box.user, 'builder/note');
  const worker = model.agent('shop/t01').script(
    tool('Read', { file_path: join(worktree, '.env') }),
    // The user's own settings allow this command.
    bash('touch forbidden'),
    tool('Write', { file_path: note, content: 'mine' }),
    bash('env'),
    say('Finished.'),
  );
  await box.rooms('new', 'shop', 'Shop');
  await box.rooms('check', '--approve');
  await box.rooms(...ITEM);
  await box.rooms('spawn', 'shop', 'T01');

  await worker.hears('FLAVOUR=mint');
  t.deepEqual([join(worktree, '.env'), join(worktree, 'forbidden'), note].map(existsSync), [
    true,
    false,
    true,
  ]);
  t.notRegex(worker.heard, /hunter2/);
  t.regex(worker.heard, /touch forbidden.*denied/);
  await box.rooms('down', 'shop');
});

test.serial(
  "up starts the example team's seats in file order, and a broken file cannot stop down",
  async (t) => {
    const { box, model, claude } = await withClaude(t);
    const example = join(installRoot, 'examples/team/team.yaml');
    for (const seat of ['fixer', 'reviewer', 'scout'])
      model.agent(`shop/${seat}`).script(say('NOOP'));
    await box.rooms('check', example, '--approve');
    await box.rooms('new', 'shop', 'Shop', '--team', example);
    t.regex(await box.rooms('up', 'shop'), /fixer.*reviewer.*scout/s);
    const { system } = await model.agent('shop/reviewer').hears('Read the brief of shop');
    t.regex(system, /You are the reviewer of the room shop.*security-review: when login/s);
    t.false((await model.agent('shop/scout').hears('Learn the layout')).tools.includes('Write'));

    box.write(join(box.home, 'shop/team.yaml'), 'broken: [');
    await box.rooms('down', 'shop');
    t.is(claude.tmux('list-sessions'), '');
  },
);

test.serial(
  'Ctrl-C in a bootstrap ends it, removes the worktree and leaves the item todo',
  async (t) => {
    const { box, repo } = await withClaude(t);
    box.write(
      join(repo, '.rooms/team.yaml'),
      `repo: {bootstrap: 'sleep 600 & echo "pid $!"; wait'}`,
    );
    await box.rooms('new', 'shop', 'Shop');
    await box.rooms('check', '--approve');
    await box.rooms(...ITEM);
    const { child, output, outcome } = box.start(['spawn', 'shop', 'T01']);
    const pid = await until('the bootstrap', () => /^pid (\d+)/m.exec(output.stderr)?.[1]);
    child.kill('SIGINT');

    t.regex((await outcome).stderr, /bootstrap.*was interrupted/);
    await until('the bootstrap to end', () => !isRunning(pid));
    t.false(existsSync(`${repo}-shop-t01`));
    t.is(box.git(repo, 'branch', '--list', '*t01'), '');
    t.is((await box.json('show', 'shop', 'T01')).fields.state, 'todo');
  },
);
