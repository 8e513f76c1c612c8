// Starts that fail, and starts in surroundings that are not stock.

import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { STUCK, WORKER, withRoom } from '../support/claude-room.ts';
import { bash } from '../support/model.ts';
import { until } from '../support/until.ts';

test.serial('a start that fails gives the cause in one line, and leaves nothing', async (t) => {
  const { box, claude, repo, item } = await withRoom(t);
  const broken = box.write(
    join(box.root, 'broken'),
    '#!/bin/sh\necho "Error: no such model" >&2\nexit 3\n',
    0o755,
  );
  const withoutTmux = box.folder('only-git');
  symlinkSync(
    execFileSync('sh', ['-c', 'command -v git']).toString().trim(),
    join(withoutTmux, 'git'),
  );
  const faults: [NodeJS.ProcessEnv, RegExp][] = [
    [{ PATH: withoutTmux }, /tmux was not found\. Install it/],
    [{ CLAUDE_ROOMS_CLAUDE: '/no/such/claude' }, /was not found\. Install it with/],
    [{ ANTHROPIC_API_KEY: '' }, /not logged in\. Run `claude auth login`/],
    [{ CLAUDE_ROOMS_CLAUDE: broken }, /exited with status 3: Error: no such model\./],
  ];
  for (const [env, cause] of faults) {
    const { code, stderr } = await box.run(['spawn', 'export', 'T01'], { env });
    t.is(code, 1);
    t.regex(stderr, cause);
    t.is(stderr.trim().split('\n').length, 1, stderr);
    t.like(await item(), { state: 'todo', agent: '' });
    t.false(existsSync(`${repo}-export-t01`));
    t.is(box.git(repo, 'branch', '--list', '*/t01'), '');
    t.is(claude.tmux('list-sessions'), '');
  }
  t.deepEqual(await box.json('ls'), []);
  t.deepEqual(
    readdirSync(box.env.TMPDIR ?? '').filter((name) => name.startsWith('launch')),
    [],
  );
});

test.serial('at the trust dialog no key is sent, and the owner is told', async (t) => {
  const { box, claude, worker } = await withRoom(t);
  const stranger = box.repo('stranger');
  t.regex(
    await box.rooms('spawn', 'export', 'T01', '--repo', stranger),
    /stopped at the trust dialog.*rooms attach export T01/,
  );
  const typed = await box.run(['send', 'export', 'T01', 'hello']);
  t.is(typed.code, 12);
  t.regex(typed.stdout, /Trust this repository\?.*starting: the trust dialog/s);
  t.like(await box.run(['interrupt', 'export', 'T01']), { code: 12 });
  t.regex(await box.rooms('status', 'export'), /T01 is stopped: the trust dialog/);

  claude.press(WORKER, 'Down');
  await until('the choice to move', () => /❯.*Yes, I trust/.test(claude.screen(WORKER)));
  claude.press(WORKER, 'Enter');
  await worker.hears('Do T01');
});

test.serial('an unusual tmux, shell and set of names do not matter', async (t) => {
  const title = `Fix "it's" $(touch oops) #{pid} 日本語;`;
  const { box, claude, repo, worker } = await withRoom(t, [title], `my sh.op's 店 #{x}`);
  const settings = [
    'base-index 5',
    'pane-base-index 3',
    'default-shell /usr/bin/false',
    'destroy-unattached on',
    'exit-empty off',
  ];
  const lines = [
    ...settings.map((line) => `set -g ${line}`),
    'setenv -g STALE old',
    'set-hook -g after-new-session "split-window sleep 600"',
  ];
  box.write(join(box.user, '.tmux.conf'), lines.join('\n'));
  claude.tmux('start-server');

  worker.script(bash(`sh -c 'echo "seen: [$STALE] [$FRESH] [$ROOMS_AS]"; pwd'`), bash(STUCK));
  const env = { LANG: 'C', FRESH: `a 'b' $c\nd`, ROOMS_AS: 'caller' };
  t.like(await box.run(['spawn', 'export', 'T01'], { env }), { code: 0, stderr: '' });
  await worker.hears(`Do T01: ${title}`);
  await worker.hears(`seen: [] [a 'b' $c\nd] []\n${repo}-export-t01`);
  t.is(claude.tmux('list-panes', '-t', `=${WORKER}:`).trim().split('\n').length, 2);
  await box.rooms('send', 'export', 'T01', '--', '-x 日本語 Enter;');
  await worker.hears('-x 日本語 Enter;');
  t.regex(await box.rooms('peek', 'export', 'T01'), /日本語/);
});

test.serial("stop ends a worker's stubborn children, and nothing else", async (t) => {
  const { box, claude, repo, worker, spawn } = await withRoom(t);
  claude.tmux('new-session', '-d', '-s', `${WORKER}0`, 'sleep', '600');
  const stubborn = box.write(
    join(box.root, 'stubborn.sh'),
    `(trap '' HUP TERM; exec sleep 600) >/dev/null 2>&1 &\necho "child $!"\n`,
  );
  worker.script(bash(`sh ${stubborn}`), bash(STUCK));
  await spawn();
  const pid = /child (\d+)/.exec((await worker.hears(/child \d/)).news)?.[1] ?? '';
  const isAlive = () =>
    /^[^Z]/.test(execFileSync('sh', ['-c', `ps -o state= -p ${pid} || true`]).toString());
  t.true(isAlive());

  t.is(await box.rooms('stop', 'export', 'T01'), 'T01: stopped\n');
  await until('the child to end', () => !isAlive());
  t.is(claude.tmux('list-sessions', '-F', '#S'), `${WORKER}0\n`);
  t.true(existsSync(`${repo}-export-t01`));
});

test.serial('send keeps a draft, signs an agent, and falls back to a message', async (t) => {
  const { box, claude, worker, spawn } = await withRoom(t);
  worker.script(bash(STUCK));
  await spawn();
  await claude.reaches('export/t01', 'idle');
  await claude.draft(WORKER, 'my draft');
  const asAgent = (...words: string[]) =>
    box.run(['send', 'export', 'T01', ...words], { env: { CLAUDECODE: '1' } });
  t.like(await asAgent('go on'), { code: 0, stdout: 'idle\n' });
  t.regex(worker.heard, /\[typed by outside agent, not the owner\] go on/);
  await claude.shows(WORKER, 'my draft');
  t.notRegex(worker.heard, /my draft/);
  for (const words of [['!touch x'], [' /exit'], ['--force', 'yes']])
    t.like(await asAgent(...words), { code: 1 });

  const tmux = execFileSync('sh', ['-c', 'command -v tmux']).toString().trim();
  const flaky = `#!/bin/sh\ncase "$*" in *send-keys*) echo 'lost server' >&2; exit 1 ;; esac\nexec ${tmux} "$@"\n`;
  box.write(join(box.root, 'flaky/tmux'), flaky, 0o755);
  const failed = await box.run(['send', 'export', 'T01', 'Do not lose this.'], {
    env: { PATH: `${box.root}/flaky:${box.env.PATH}` },
  });
  t.is(failed.code, 1);
  t.regex(failed.stderr, /Not typed: tmux failed \(lost server\)/);
  await worker.hears('Do not lose this.');
});
