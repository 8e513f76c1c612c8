// The kinds of fault that a soak meets by chance, each brought about on purpose.
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { SWEEP } from '../../src/change/actor.ts';
import { changeRoom } from '../../src/change/change.ts';
import { addPrompt } from '../../src/sessions/prompts.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { commitDuty } from '../../src/sweep/commit.ts';
import { killedAfter } from '../support/fatal.ts';
import { inProcess } from '../support/in-process.ts';
import { until } from '../support/until.ts';

const SPAWN = ['spawn', 'shop', 'T01', '--backend', 'idle'];

async function withItem(t: ExecutionContext) {
  const world = await inProcess(t);
  const repo = world.box.repo();
  world.box.configure({ backends: { idle: { command: ['sleep', '600'] } }, commitDebounceMs: 0 });
  await world.rooms('new shop Shop');
  await world.rooms('add shop First --acc Works --in README.md');
  const stateOfItem = async () => (await world.json('show shop T01')).fields.state;
  return { ...world, repo, stateOfItem };
}

test.serial('the sweep finishes a spawn that was killed after its launch', async (t) => {
  const { box, rooms, stateOfItem } = await withItem(t);
  await killedAfter(box, ['tmux', 'respawn-pane'], SPAWN);
  t.is(await stateOfItem(), 'todo');
  await rooms('sweep');
  t.is(await stateOfItem(), 'doing');

  await rooms('set shop T01 state=todo');
  await rooms('sweep');
  t.is(await stateOfItem(), 'todo', 'it is done once');
});

test.serial('`up` finishes a spawn that was killed before its program ran', async (t) => {
  const { box, rooms, stateOfItem } = await withItem(t);
  await killedAfter(box, ['tmux', 'new-session'], SPAWN);
  await rooms('up');
  t.is(await stateOfItem(), 'doing');
});

test.serial('a start takes over the pane that another start has just made', async (t) => {
  const { box, rooms } = await withItem(t);
  // The other may be alive, too: its lock goes with the state folder.
  await killedAfter(box, ['tmux', 'new-session'], SPAWN);
  const panes = () => execFileSync('tmux', ['-L', 'test', 'list-panes', '-aF#D'], { env: box.env });
  const first = String(panes());
  await rooms('up');
  t.is(String(panes()), first);
});

test.serial('`up` leaves out whoever has no work left by the time their turn comes', async (t) => {
  const { box, rooms, fileOf, read } = await withItem(t);
  await rooms('add shop Second --acc Works --in README.md');
  await rooms('spawn shop --ready --backend idle');
  await rooms('down --force');
  const dropped = read('shop', 'T02').replace('state: doing', 'state: dropped');
  const files = [box.write(join(box.root, 'dropped.md'), dropped), fileOf('shop', 'T02')];
  // While the first worker is coming back, the other's item is dropped.
  const tmux = `#!/bin/sh\ncase " $* " in *" respawn-pane "*) cp '${files.join("' '")}';; esac`;
  box.write(join(box.root, 'bin/tmux'), `${tmux}\nPATH=\${PATH#*:} exec tmux "$@"`, 0o755);
  const { code, stdout } = await box.run(['up'], {
    env: { PATH: `${box.root}/bin:${box.env.PATH}` },
  });
  t.is(code, 0);
  t.regex(stdout, /^T01: .*\n$/);
});

test.serial('the sweep ends a worker that a killed `close` left running', async (t) => {
  const { json, rewrite, rooms } = await withItem(t);
  await rooms(SPAWN.join(' '));
  rewrite('shop', 'BRIEF', (text) => text.replace(/^closed:.*/m, 'closed: 2026-03-02T10:00Z done'));
  await rooms('sweep');
  t.like(await json('ls shop'), [{ member: 't01', state: 'not_open' }]);
});

test.serial('a commit of the record that was killed is made by the next sweeper', async (t) => {
  const { box, home, contextOf } = await withItem(t);
  await killedAfter(box, ['git', 'add'], ['sweep']);
  const pass = { context: contextOf(SWEEP), snapshot: await readSnapshot(home) };
  await commitDuty().run({ ...pass, byHand: false, wokeUp: true });
  t.is(box.git(box.home, 'status', '--porcelain'), '');
});

test.serial('killing all of a spawn while git holds a lock leaves no lock', async (t) => {
  const { box, repo, rooms, stateOfItem } = await withItem(t);
  // Git runs this hook with the ref locked. It stands in for a terminal that is closed just then.
  const hook = `#!/bin/sh\n[ "$1" = prepared ] && rm "$0" && kill -9 -"$(cat '${box.root}/pid')"\n:`;
  box.write(join(repo, '.git/hooks/reference-transaction'), hook, 0o755);
  const { child, outcome } = box.start(SPAWN, { detached: true });
  box.write(join(box.root, 'pid'), String(child.pid));
  t.is((await outcome).code, null);
  await until('git to end', () => existsSync(join(repo, '.git/refs/heads/rooms/shop/int')));
  await rooms(SPAWN.join(' '));
  t.is(await stateOfItem(), 'doing');
});

test.serial('a worker that had ended when the state folder went can be restarted', async (t) => {
  const { home, json, rooms } = await withItem(t);
  await rooms('add shop Second --acc Works --in README.md');
  await rooms(SPAWN.join(' '));
  await rooms('set shop T01 agent=earlier');
  await rooms('down --force');
  rmSync(home.state, { recursive: true });
  t.regex(await rooms('status shop'), /T01 ended without reporting/);
  await rooms('restart shop T01 --backend idle');
  const [worker] = await json('ls shop');
  t.like(worker, { member: 't01', session: 'rooms/shop/t01' });
  t.not(worker.state, 'not_open');
  await t.throwsAsync(rooms('restart shop T02'), { message: /T02 has no worker/ });

  // Its spawn was killed, so only the worker's own hook wrote to the item.
  await rooms('set shop T02 state=doing agent=other');
  t.like(await json('restart shop T02 --backend idle'), { member: 't02' });
});

test.serial("an answered prompt's id is not used again after the state folder went", async (t) => {
  const { contextOf, home } = await withItem(t);
  const answer = { to: 't01', kind: 'answer', text: 'Allow', about: 'Q04', event: 'prompt' };
  await changeRoom(contextOf(), 'shop', (change) => change.announce(answer));
  rmSync(home.state, { recursive: true });
  t.like(await addPrompt(home, { room: 'shop', member: 't01' }), { id: 'Q05' });
});
