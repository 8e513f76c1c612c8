import fs, { existsSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import test, { type ExecutionContext } from 'ava';
import { mergeItems } from '../../src/actions/merging/merge.ts';
import { runScript } from '../../src/workspace/script.ts';
import { Sandbox } from '../support/sandbox.ts';
import { INT, isRunning, openShop } from '../support/shop.ts';
import { until } from '../support/until.ts';

/** The tests that call this replace something for the whole process, so they are serial. */
function restoreAfter(t: ExecutionContext) {
  t.teardown(() => {
    mock.reset();
    syncBuiltinESMExports();
  });
}

const WAIT_FOR_GO = 'touch ../started; until [ -e ../go ]; do sleep 0.05; done';

test.serial('sleep does not count towards a time limit', async (t) => {
  restoreAfter(t);
  const box = new Sandbox(t);
  const cwd = box.folder('work');
  mock.timers.enable({ apis: ['Date'], now: Date.now() });
  const running = runScript(WAIT_FOR_GO, { cwd, env: box.env, timeoutMs: 60_000 });
  await until('the start', () => existsSync(join(box.root, 'started')));
  mock.timers.tick(3_600_000);
  box.write(join(box.root, 'go'), '');
  t.like(await running, { ok: true, slept: true });
});

test.serial('a gate that a sleep or a full disk broke is not blamed on the item', async (t) => {
  restoreAfter(t);
  const gate = `[ -e ../go ] || { ${WAIT_FOR_GO}; echo No space left on device; false; }`;
  const shop = await openShop(t, { team: `repo:\n  gate: '${gate}'` });
  const { root } = shop.box;
  await shop.finish({ 'a.txt': 'a' });
  async function mergeWhile(trouble: () => void) {
    for (const name of ['started', 'go']) fs.rmSync(join(root, name), { force: true });
    const merging = shop.rooms('merge', 'shop', 'T01');
    await until('the gate', () => existsSync(join(root, 'started')));
    trouble();
    fs.mkdirSync(join(root, 'go'), { recursive: true });
    return merging.finally(() => fs.rmdirSync(join(root, 'go')));
  }

  const fillDisk = () => {
    mock.method(fs, 'statfsSync', () => ({ blocks: 1000, bavail: 1000, bsize: 4096 }));
    syncBuiltinESMExports();
  };
  await t.throwsAsync(mergeWhile(fillDisk), { message: /disk of .* is full. Free some space/ });
  t.is((await shop.fields('T01')).state, 'review');

  const sleep = () => mock.timers.enable({ apis: ['Date'], now: Date.now() + 3_600_000 });
  t.regex(await mergeWhile(sleep), /T01 is merged/);
});

test.serial('progress that cannot be saved does not stop the gate', async (t) => {
  restoreAfter(t);
  const shop = await openShop(t, { team: `repo:\n  gate: 'echo busy; ${WAIT_FOR_GO}'` });
  await shop.finish({ 'a.txt': 'a' });
  const { renameSync } = fs;
  let failures = 0;
  mock.method(fs, 'renameSync', (from: string, to: string) => {
    if (!to.includes('/gates/')) return renameSync(from, to);
    // The second write is the timer's.
    if (++failures === 2) shop.box.write(join(shop.box.root, 'go'), '');
    throw Object.assign(new Error('full'), { code: 'ENOSPC' });
  });
  syncBuiltinESMExports();
  t.regex(await shop.rooms('merge', 'shop', 'T01'), /T01 is merged/);
});

test('a daemon in a session of its own ends with its script', async (t) => {
  const box = new Sandbox(t);
  const daemon = `const { pid } = require("child_process").spawn("sleep", ["600"], { detached: true });
    console.log(pid); process.exit()`;
  const command = `"${process.execPath}" -e '${daemon}'`;
  const { ok, tail: pid } = await runScript(command, { cwd: box.root, env: box.env });
  t.true(ok);
  t.regex(pid, /^\d+$/);
  t.false(isRunning(pid));
});

test('output with no newline is cut, and every kind of line end is one', async (t) => {
  const box = new Sandbox(t);
  const lines: string[] = [];
  const command = `head -c 3000000 /dev/zero | tr '\\0' x; printf '\\r\\na\\rb\\nc'`;
  const onLine = (line: string) => lines.push(line);
  const { tail } = await runScript(command, { cwd: box.root, env: box.env, onLine });
  t.deepEqual(lines, ['x'.repeat(8000), 'a', 'b', 'c']);
  t.is(tail, `${'x'.repeat(7994)}\na\nb\nc`);
});

test('a bootstrap that hangs is ended, and the item is not blamed', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'package.json': '{}' });
  await shop.useTeam('repo: {bootstrap: sleep 600, bootstrap_timeout: 1, gate: "true"}');
  await t.throwsAsync(shop.rooms('merge', 'shop', 'T01'), {
    message: /timed out after 1 s.*repo.bootstrap_timeout/,
  });
  t.is((await shop.fields('T01')).state, 'review');
});

test('a gate that rewrites tracked files fails, however it does so', async (t) => {
  const shop = await openShop(t, { team: 'repo: {gate: sh fix.sh}' });
  const fixes = [
    'echo fixed > README.md',
    'git rm -q README.md',
    'echo fixed > README.md; git -c user.name=a -c user.email=a@b commit -qam Fix',
    'cp README.md saved; cp saved README.md',
  ];
  const ids: string[] = [];
  for (const fix of fixes) ids.push((await shop.finish({ 'fix.sh': fix })).id);
  const outcomes = await mergeItems(shop.context, { room: 'shop', ids });
  t.deepEqual(
    outcomes.map(
      ({ summary }) => /changed README.md, so what it passed|is merged/.exec(summary)?.[0],
    ),
    [...Array(3).fill('changed README.md, so what it passed'), 'is merged'],
  );
  t.deepEqual(shop.filesOn(INT), ['README.md', 'fix.sh']);
});
