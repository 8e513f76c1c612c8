import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import test from 'ava';
import { leaveNpm } from '../../scripts/setup/leave-npm.js';
import { installRoot } from '../../src/base/install.ts';
import { Sandbox } from '../support/sandbox.ts';

/** Asks for a missing program as this user, where the only package manager is a stand-in. */
function ensureAs(t, uid, manager = 'apt-get') {
  const box = new Sandbox(t);
  const [bin, log] = [box.folder('bin'), join(box.root, 'apt.log')];
  const aptGet = `#!/bin/sh\necho "$@" >> ${log}\n[ "$1" = install ] && : > ${bin}/made-up\n`;
  box.write(join(bin, manager), aptGet, 0o755);
  const module = pathToFileURL(join(installRoot, 'scripts/setup/programs.js'));
  const script = `process.getuid = () => ${uid};
    import('${module}').then((it) => it.ensurePrograms(['made-up'])).then(console.log)`;
  const result = spawnSync(process.execPath, ['-e', script], {
    env: { PATH: bin },
    encoding: 'utf8',
  });
  return { ...result, ran: existsSync(log) ? readFileSync(log, 'utf8') : '' };
}

test('root gets a missing program at once', (t) => {
  t.like(ensureAs(t, 0), {
    stdout: 'true\n',
    ran: 'update\ninstall -y --no-install-recommends made-up\n',
  });
});

test('a user who cannot be asked gets the exact command', (t) => {
  const { stdout, stderr, ran } = ensureAs(t, 1000);
  t.deepEqual([stdout, ran], ['false\n', '']);
  t.regex(stderr, /sudo apt-get update && sudo apt-get install -y .*made-up\n$/);
});

test('brew is never run as root, which it would refuse', (t) => {
  const { stdout, stderr, ran } = ensureAs(t, 0, 'brew');
  t.deepEqual([stdout, ran], ['false\n', '']);
  t.regex(stderr, /as your own user: brew install made-up\n$/);
});

test("agents get the user's environment, not npm's", (t) => {
  const box = new Sandbox(t);
  const scripts = { start: 'node -p "JSON.stringify(process.env)"' };
  box.write(join(box.cwd, 'package.json'), JSON.stringify({ scripts }));
  const options = { cwd: box.cwd, env: { ...box.env, npm_config_update_notifier: 'false' } };
  const env = JSON.parse(execFileSync('npm', ['start', '--silent'], options).toString());
  t.not(env.PATH, box.env.PATH);
  leaveNpm(env);
  t.is(env.PATH, box.env.PATH);
  t.deepEqual(
    Object.keys(env).filter((name) => name.startsWith('npm_')),
    [],
  );
});

test('on Alpine, where the lock addon does not load, the first run says why', (t) => {
  const box = new Sandbox(t);
  const alpine = join(box.root, 'alpine.cjs');
  box.write(
    alpine,
    `process.dlopen = () => { throw new Error('Error loading shared library'); };
    Object.defineProperty(process, 'platform', { value: 'linux' });
    process.report.getReport = () => ({ header: {} });`,
  );
  const args = ['--require', alpine, join(installRoot, 'scripts/bundle.js')];
  const { status, stderr } = spawnSync(process.execPath, args, { env: box.env, encoding: 'utf8' });
  t.is(status, 1);
  t.regex(stderr, /^rooms: its file locks need glibc, .* Alpine .*\n$/);
});
