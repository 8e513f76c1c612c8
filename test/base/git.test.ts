import { execFileSync, spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { DETACHED, GitFailure, git, tryGit, withGit } from '../../src/base/git.ts';
import { launcherPath } from '../../src/base/install.ts';
import { run } from '../../src/base/run.ts';
import { shownName } from '../../src/base/text.ts';
import { uncommittedIn } from '../../src/workspace/checkouts.ts';
import { diffOf, versionsIn } from '../../src/workspace/diff.ts';
import { contains, filesChanged, ignoredAmong } from '../../src/workspace/refs.ts';
import { Sandbox } from '../support/sandbox.ts';

function withRepo(t) {
  const box = new Sandbox(t);
  return { box, repo: box.repo(), env: box.env };
}

test('a command that fails in silence has failed', async (t) => {
  const { box, repo } = withRepo(t);
  box.git(repo, 'checkout', '-b', 'work');
  box.git(repo, 'commit', '--allow-empty', '-m', 'Not merged');
  t.false(await contains(repo, 'main', 'work'));
  t.true(await contains(repo, 'work', 'main'));
  const args = ['merge-base', '--is-ancestor', 'work', 'main'];
  for (const options of [{}, DETACHED]) {
    t.like(await tryGit(repo, args, options), { ok: false, code: 1 });
    await t.throwsAsync(git(repo, args, options), { instanceOf: GitFailure, message: /exit 1/ });
  }
});

test('a missing folder and a missing git are each named', async (t) => {
  const { box, repo } = withRepo(t);
  for (const path of [join(repo, 'gone'), join(repo, 'README.md/x')]) {
    await t.throwsAsync(git(path, ['status']), { instanceOf: GitFailure, message: /is missing/ });
  }
  const env = { PATH: box.folder('empty') };
  await t.throwsAsync(tryGit(repo, ['status'], { env }), { message: /git was not found/ });
});

test("the user's variables and settings reach git", async (t) => {
  const { box, repo } = withRepo(t);
  const mine = {
    ...{ EDITOR: 'ed', VISUAL: 'vi', GIT_EDITOR: 'nano', PAGER: 'less', GIT_PAGER: 'cat' },
    ...{ GIT_ASKPASS: 'ask', SSH_ASKPASS: 'ask', GIT_SSH_COMMAND: 'ssh -i key', PREFIX: '/opt' },
    GIT_AUTHOR_NAME: 'Zoë',
    GIT_CONFIG_GLOBAL: box.write(join(box.root, 'gitconfig'), '[my]\nfile = 1\n'),
    GIT_CONFIG_PARAMETERS: "'my.parameter=2'",
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'credential.helper',
    GIT_CONFIG_VALUE_0: 'store',
  };
  const options = { env: { ...box.env, ...mine, GIT_DIR: '/elsewhere' } };
  const seen = await git(repo, ['show-env'], { ...options, config: ['alias.show-env=!env'] });
  for (const [name, value] of Object.entries(mine)) t.true(seen.includes(`${name}=${value}`), name);
  const { all } = await withGit(repo, (git) => git.listConfig(), options);
  t.like(all, { 'my.file': '1', 'my.parameter': '2', 'credential.helper': 'store' });
  t.is(all['user.name'], 'Test');
});

test("a push goes through the user's ssh command, and a stuck one is ended", async (t) => {
  const { box, repo, env } = withRepo(t);
  const mark = join(box.root, 'ssh-ran');
  const push = (script, timeoutMs) =>
    withGit(repo, (git) => git.push('localhost:shop', 'main'), {
      env: { ...env, GIT_SSH_VARIANT: 'simple', GIT_SSH_COMMAND: `${script} #` },
      timeoutMs,
    });
  await t.throwsAsync(push(`echo yes >${mark}; echo No way >&2`, 60_000), { message: /No way/ });
  t.is(readFileSync(mark, 'utf8'), 'yes\n');
  // It holds git's pipes open until the sandbox is removed.
  const stuck = `while [ -e ${mark} ]; do sleep 0.1; done`;
  await t.throwsAsync(push(stuck, 300), { message: /interrupted/ });
});

test('unusual file names are listed as they are', async (t) => {
  const { box, repo } = withRepo(t);
  const names = [' ', ' a', 'b ', 'c d', '"e"', "f's", 'g\nh', 'i\tj', '検索 é', 'k => l', 'm\\n'];
  names.sort();
  for (const name of names) box.write(join(repo, name), `${name}\n`);
  t.deepEqual((await uncommittedIn(repo)).sort(), names);
  box.git(repo, 'add', '--all');
  box.git(repo, 'commit', '-m', 'Add');
  t.deepEqual((await filesChanged(repo, 'HEAD^', 'HEAD')).sort(), names);
  const pathsOf = (files: { path: string }[]) => files.map(({ path }) => path).sort();
  t.deepEqual(pathsOf(await versionsIn(repo, ['HEAD^', 'HEAD'])), names);
  // A diff is for reading, so its names have their controls spelled out.
  t.deepEqual(pathsOf((await diffOf(repo, ['HEAD^', 'HEAD'])).files), names.map(shownName));
  box.git(repo, 'mv', 'g\nh', ' "新" ');
  box.git(repo, 'commit', '-m', 'Rename');
  t.like((await diffOf(repo, ['HEAD^', 'HEAD'])).files, [{ from: 'g‹U+000A›h', path: ' "新" ' }]);
  t.deepEqual(await ignoredAmong(repo, []), []);
});

test('git still runs when rooms is started in a deleted folder', async (t) => {
  const { box, env } = withRepo(t);
  const script = 'cd "$1" && rmdir "$1" && exec "$2" "$3" init';
  const words = [box.folder('gone'), process.execPath, launcherPath];
  const { ok, stderr } = await run('sh', ['-c', script, 'sh', ...words], { env });
  t.true(ok, stderr);
  t.true(existsSync(join(box.home, '.git')));
});

test.serial(
  'a timed call has its output, though this process was busy when git ended',
  async (t) => {
    const repo = new Sandbox(t).repo();
    const busyFor = (seconds: string) => execFileSync('sleep', [seconds]);
    const options = { config: ['alias.slow=!sleep 0.5; echo out'], timeoutMs: 60_000 };
    await git(repo, ['version']);
    const output = git(repo, ['slow'], options);
    await sleep(50);
    // Node learns of both exits at once, before it has looked for git's output.
    const other = spawn('echo', ['first']);
    other.stdout.once('data', () => busyFor('1'));
    other.once('exit', () => setImmediate(busyFor, '0.1'));
    busyFor('0.1');
    t.is(await output, 'out');
  },
);
