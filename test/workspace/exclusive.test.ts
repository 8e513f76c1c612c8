import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { roomsCommand } from '../../src/base/install.ts';
import { Sandbox } from '../support/sandbox.ts';
import { until } from '../support/until.ts';

const HOLD = 'echo started; until [ -e go ] || [ ! -d "$PWD" ]; do sleep 0.05; done';

async function queue(box: Sandbox, script: string, sign: string) {
  const run = box.start(['exclusive', '--', 'sh', '-c', script]);
  await until(sign, () => (run.output.stdout + run.output.stderr).includes(sign));
  return run;
}

test('commands run one at a time, in order, and one that is killed leaves the queue', async (t) => {
  const box = new Sandbox(t);
  const first = await queue(box, `${HOLD}; echo 1 >> order`, 'started');
  const waiting = [];
  for (const name of [2, 3, 4])
    waiting.push(await queue(box, `echo ${name} >> order`, 'Waiting for'));
  waiting[1]?.child.kill('SIGKILL');
  await waiting[1]?.outcome;
  box.write(join(box.cwd, 'go'), '');
  await Promise.all([first, ...waiting].map(({ outcome }) => outcome));
  t.is(readFileSync(join(box.cwd, 'order'), 'utf8'), '1\n2\n4\n');
});

test('input, arguments and the exit code pass through, even when it is nested', async (t) => {
  const box = new Sandbox(t);
  const inner = roomsCommand('exclusive', '--', 'sh', '-c', 'cat; echo "$0"; exit 7', '--json $x');
  const outcome = await box.run(['exclusive', '--', ...inner], { input: 'typed ' });
  t.like(outcome, { code: 7, stdout: 'typed --json $x\n' });
  t.regex((await box.run(['exclusive', '--', 'no-such-program'])).stderr, /was not found/);
});
