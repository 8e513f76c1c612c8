// An agent that the first release started is seen, heard and stopped after an upgrade in place.
// Its pane, environment and hooks are the release's, and the paths in them lead to today's code.
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { until } from '../support/until.ts';
import { ReleasedHome, storedPath, withoutAdditions } from './released-home.ts';

type Shown = { conversation: string; ls: unknown };

/** The worker on T01, in the middle of a turn. It has read one message, and another waits. */
async function runningWorker(t: ExecutionContext) {
  const box = new ReleasedHome(t);
  const { conversation, ls } = box.fixture<Shown>('running/shown.json');
  const hooks = storedPath('running/hooks.json');
  box.unpackRepos('running/home.json');
  box.write(join(box.root, 'running.json'), JSON.stringify({ conversation, hooks }));
  box.write(join(box.root, 'tmp/launch.sh'), box.text('running/launch.sh'));
  for (const args of box.fixture<string[][]>('running/tmux.json')) {
    execFileSync('tmux', args, { env: box.env });
  }
  const worker = await box.agent('shop.t01');
  box.placeholders.PID = String(worker.pid);
  box.unpackFiles('running/home.json');
  return { box, worker, conversation, ls };
}

function hasEnded(pid: number) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], { encoding: 'utf8' });
  return /^\s*(Z|$)/.test(stdout);
}

test('it is seen: its state, its spend and who it is', async (t) => {
  const { box, worker, ls } = await runningWorker(t);
  t.deepEqual(withoutAdditions(await box.json('ls'), ls), ls);
  t.like(await box.json('status', 'shop'), [{ moving: ['T01'] }]);
  t.regex((await worker.shell('rooms whoami')).stdout, /T01 in shop/);

  await worker.spend(0.75);
  await box.rooms('up', 'shop');
  t.like(await box.member('shop', 't01'), { state: 'busy', costUsd: 0.75 });
  t.false(hasEnded(worker.pid));
});

test('it hears the message that waited, once, and its bell wakes it for the next', async (t) => {
  const { box, worker } = await runningWorker(t);
  const mail = await worker.hear();
  t.regex(mail, /Round down/);
  t.notRegex(mail, /Use cents/);
  t.is(await worker.hear(), '');

  t.like(await worker.shell('rooms need . T01 "Which currency?"'), { code: 0 });
  await worker.hook('Stop');
  t.is((await box.member('shop', 't01')).state, 'idle');
  await box.rooms('tell', 'shop', 'Euros', '--item', 'T01');
  const { code, stderr } = await worker.hook('FileChanged');
  t.is(code, 2);
  t.regex(stderr, /Euros/);
});

test('it is heard: its report reaches the log, and its work merges', async (t) => {
  const { box, worker } = await runningWorker(t);
  await worker.hear();
  await worker.shell('echo cart >cart.txt && git add . && git commit -m "Add a cart"');
  const report =
    'rooms done . T01 --tick all --done "A cart" --unverified none --next "none (end)"';
  t.like(await worker.shell(report), { code: 0, stderr: '' });
  await worker.hook('Stop');
  t.like((await box.json('messages', 'shop')).at(-1), { from: 't01', event: 'finished' });
  await box.rooms('merge', 'shop', 'T01');
  t.is(box.git(join(box.root, 'shop'), 'show', 'rooms/shop/int:cart.txt'), 'cart');
});

test('`down` stops it, and `up` resumes its conversation', async (t) => {
  const { box, worker, conversation } = await runningWorker(t);
  await worker.hear();
  await worker.shell('rooms need . T01 "Which currency?"');
  await worker.hook('Stop');
  await box.rooms('down');
  await until('the worker to end', () => hasEnded(worker.pid));
  const row = await box.member('shop', 't01');
  t.is(row.state, 'not_open');
  t.falsy(row.lost);

  rmSync(join(box.root, 'running.json'));
  rmSync(join(box.root, 'agents'), { recursive: true });
  await box.rooms('up', 'shop');
  t.is((await box.agent('shop.t01')).after('--resume'), conversation);
});

test('`down --force` stops it in the middle of a turn', async (t) => {
  const { box, worker } = await runningWorker(t);
  await box.rooms('down', '--force');
  await until('the worker to end', () => hasEnded(worker.pid));
  t.is((await box.member('shop', 't01')).state, 'not_open');
});
