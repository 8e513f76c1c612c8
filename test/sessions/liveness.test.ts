import { spawn } from 'node:child_process';
import { once } from 'node:events';
import test from 'ava';
import { isRunning } from '../../src/base/process.ts';
import { until } from '../support/until.ts';

test('a program that has exited is not running, even before its parent collects it', async (t) => {
  const parent = spawn('sh', ['-c', 'sleep 600 & echo $!; exec sleep 600']);
  t.teardown(() => parent.kill());
  const child = Number(String((await once(parent.stdout, 'data'))[0]));
  t.true(isRunning(child));
  process.kill(child);
  // Elsewhere than on Linux there is no /proc, and it counts as running until it is collected.
  if (process.platform !== 'linux') parent.kill();
  t.true(await until('it to count as ended', () => !isRunning(child)));
});
