// What rooms finds out about the Claude Code on this machine, which is a stand-in here.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import test from 'ava';
import { versionFinding } from '../../src/agents/claude/version.ts';
import { openHome } from '../../src/record/home.ts';
import { homeFindings } from '../../src/setup/home-findings.ts';
import { uncommittedIn } from '../../src/workspace/checkouts.ts';
import { inProcess } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';

test('a version older than the tested one is a note, and only one below the minimum fails', (t) => {
  const judged = (version: string) => versionFinding(`${version} (Claude Code)`);
  t.deepEqual(judged('2.2.0'), { subject: 'Claude Code', ok: true, text: '2.2.0 (Claude Code)' });
  t.like(judged('2.1.240'), { ok: true, fix: 'Run `claude update`.' });
  t.like(judged('2.1.99'), {
    ok: false,
    text: '2.1.99 (Claude Code) is too old: rooms needs 2.1.240 or later',
  });
});

test('git 2.34 is a note in doctor, since it lacks only the conflict radar', async (t) => {
  const box = new Sandbox(t);
  const bin = box.folder('bin');
  const home = await openHome({ ...box.env, PATH: `${bin}:${box.env.PATH}` });
  const judged = async (version: string) => {
    box.write(join(bin, 'git'), `#!/bin/sh\necho git version ${version}`, 0o755);
    return (await homeFindings(home)).find(({ subject }) => subject === 'git');
  };
  t.like(await judged('2.34.1'), { ok: true, fix: 'Install git 2.38 or later.' });
  t.like(await judged('2.25.1'), { ok: false, text: 'git version 2.25.1 is too old' });
});

test.serial('doctor checks the login inside a running tmux server too', async (t) => {
  const box = new Sandbox(t);
  const claude = join(box.root, 'claude #1');
  // Like the Keychain, it goes by which process the caller descends from.
  box.write(
    claude,
    `#!/bin/sh
    [ "$1" = --version ] && echo 2.1.358 && exit
    pid=$$
    while [ "$pid" -gt 1 ]; do
      [ "$pid" = "$(cat '${box.root}/locked-out')" ] && echo '{"loggedIn": false}' && exit 1
      pid=$(($(ps -o ppid= -p "$pid")))
    done
    echo '{"loggedIn": true}'`,
    0o755,
  );
  box.env.CLAUDE_ROOMS_CLAUDE = claude;
  const { json } = await inProcess(t, box);
  const login = async () => (await json('doctor')).find(({ subject }) => subject === 'login');
  t.like(await login(), { ok: true });

  const start = ['-L', 'test', 'new-session', '-d', '-P', '-F', '#{pid}', 'cat'];
  const server = execFileSync('tmux', start, { env: box.env, encoding: 'utf8' });
  t.like(await login(), { ok: true });
  box.write(join(box.root, 'locked-out'), server);
  t.regex((await login()).fix, /over ssh cannot read the macOS Keychain/);
});

test("the mount points of a sandbox's masks are not uncommitted work", async (t) => {
  const box = new Sandbox(t);
  const repo = box.repo('shop');
  for (const mask of ['.bashrc', '.claude/agents']) box.write(join(repo, mask), '', 0o444);
  box.write(join(repo, '.gitkeep'), '');
  box.write(join(repo, '.npmrc'), 'fund=false', 0o444);
  t.deepEqual(await uncommittedIn(repo), ['.gitkeep', '.npmrc']);
});

test.serial('a spawn waits for the disk only for the record', async (t) => {
  const box = new Sandbox(t);
  box.repo('shop');
  box.configure({ backends: { plain: { command: ['cat'] } } });
  const { rooms } = await inProcess(t, box);
  await rooms('new shop Shop');
  await rooms('add shop Step --acc Works --in README.md');
  const { fsyncSync } = fs;
  let syncs = 0;
  fs.fsyncSync = () => void syncs++;
  syncBuiltinESMExports();
  t.teardown(() => {
    fs.fsyncSync = fsyncSync;
    syncBuiltinESMExports();
  });
  await rooms('spawn shop T01 --backend plain');
  // Two each for the journal and the item, and one for the log.
  t.is(syncs, 5);
});
