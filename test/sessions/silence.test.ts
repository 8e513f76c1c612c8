// A running agent keeps hearing and stays within reach, or the room says that it does not.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { launcherPath } from '../../src/base/install.ts';
import { copyRoot, repairCopies, SESSIONS } from '../../src/base/plugin-copy.ts';
import { MINUTE } from '../../src/base/time.ts';
import { SWEEP } from '../../src/change/actor.ts';
import { identify } from '../../src/change/identify.ts';
import { logPath } from '../../src/messages/log.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { presenceOfProcess } from '../../src/sessions/liveness.ts';
import { readMember } from '../../src/sessions/member.ts';
import {
  hearingFindings,
  hookPathFindings,
  storedPathFindings,
} from '../../src/setup/hook-findings.ts';
import { turnFile } from '../../src/state/files/conversations.ts';
import { sweepSessions } from '../support/duties.ts';
import { inProcess } from '../support/in-process.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { withItems } from '../support/shell-agents.ts';

/** Stands in for Claude Code: it reports in through the plugin that it is given, and then sits. */
const AGENT = `#!/bin/sh
case $1 in auth) echo '{"loggedIn": true}'; exit ;; agents) echo '[]'; exit ;; --help | --version) exit ;; esac
while [ "$1" != --plugin-dir ]; do shift; done
export CLAUDE_CODE_SESSION_ID=talk CLAUDE_PID=$$ PLUGIN=$2
export -p >"$HOME/agent.env"
echo '{"session_id":"talk"}' | sh "$2/hooks/hook.sh" start
read -r line
`;

const tmux = ({ env }: Sandbox, ...words: string[]) =>
  spawnSync('tmux', ['-L', 'test', ...words], { env, encoding: 'utf8' }).stdout.trim();
const livePanes = (box: Sandbox) =>
  tmux(box, 'list-panes', '-a', '-F', '#{?pane_dead,,#{session_name}}').split('\n').filter(Boolean);

/** A seat, `scout`, that is idle in the conversation `talk`. */
async function withAgent(t: ExecutionContext) {
  const { box } = await inProcess(t);
  box.env.CLAUDE_ROOMS_CLAUDE = box.write(join(box.root, 'agent'), AGENT, 0o755);
  const world = await inProcess(t, box);
  await world.rooms('new shop Shop --no-repo');
  await world.rooms('set shop BRIEF lead=none');
  await world.rooms(`open shop scout --cwd ${box.root}`);
  /** Runs a hook as the agent would, with these variables changed since its start. */
  const hook = (event: string, changes = '') =>
    spawnSync(
      '/bin/sh',
      [
        '-c',
        `. "$0"; ${changes}\n/bin/sh "$PLUGIN/hooks/hook.sh" ${event}`,
        join(box.user, 'agent.env'),
      ],
      { env: {}, input: '{"session_id":"talk","tool_calls":[]}', encoding: 'utf8' },
    );
  hook('stop');
  return { ...world, hook };
}

test('an agent hears after its Node is removed, its install moved or its state deleted', async (t) => {
  const { box, home, rooms, hook } = await withAgent(t);
  const note = join(copyRoot(home, SESSIONS), 'install');
  async function hears(text: string, changes?: string) {
    await rooms(`tell shop ${text} --to scout`);
    t.regex(hook('bell', changes).stderr, new RegExp(text));
    hook('stop', changes);
  }
  box.write(note, `${launcherPath}\n/gone/node\n`);
  // The first Node on PATH is one that a project has pinned, and too old.
  box.write(join(box.root, 'old/node'), '#!/bin/sh\nexit 1\n', 0o755);
  symlinkSync(process.execPath, join(box.folder('user/.nvm/versions/node/v22/bin'), 'node'));
  await hears('upgraded', `ROOMS_NODE=/gone/node PATH=${box.root}/old:$PATH`);

  box.write(note, `/gone/bin/rooms.js\n${process.execPath}\n`);
  await box.rooms('ls');
  await hears('moved', 'ROOMS_LAUNCHER=/gone/bin/rooms.js');

  await rooms('tell shop unread --to scout');
  rmSync(home.state, { recursive: true });
  t.regex(hook('tools').stdout, /unread/);

  rmSync(home.state, { recursive: true });
  await hears('nameless');
  // With only a part of the folder gone, its bell is a link to nowhere.
  rmSync(join(home.state, 'conversations'), { recursive: true });
  await rooms('tell shop kept --to scout');
  t.true(new Mailbox(home, 'shop', 'scout').hasMail());
});

test('mail that an idle agent leaves unread makes the room stuck, and `up` mends it', async (t) => {
  const { box, home, rooms, status, hook, contextOf } = await withAgent(t);
  await rooms('tell shop Hello --to scout');
  t.not((await status('shop')).status, 'stuck');

  const earlier = new Date(Date.now() - 2 * MINUTE);
  const log = logPath(home, 'shop');
  const dated = `"at":"${earlier.toISOString()}"`;
  box.write(log, readFileSync(log, 'utf8').replace(/"at":"[^"]*"/g, dated));
  utimesSync(turnFile(home, 'talk').path, earlier, earlier);
  // Even the bell is lost.
  box.write(new Mailbox(home, 'shop', 'scout').bell, '');
  await sweepSessions(contextOf(SWEEP));
  t.regex(await rooms('status shop'), /stuck.*cannot reach scout.*`rooms up shop`/s);
  t.like(await hearingFindings(home), [{ ok: false }]);

  t.regex(await rooms('up shop'), /scout/);
  t.regex(
    hook('stop').stdout + hook('bell').stderr + tmux(box, 'capture-pane', '-pJ', '-S', '-'),
    /Hello/,
  );
  t.notRegex(await rooms('status shop'), /stuck/);
});

test('an agent is found and hears when only part of the state folder went', async (t) => {
  const { home, rooms, json, hook } = await withAgent(t);
  // What a deletion leaves when it overlaps with a recovery: links that lead nowhere.
  rmSync(join(home.state, 'rooms'), { recursive: true });
  await rooms('tell shop Hello --to scout');
  t.like(await json('ls'), [{ member: 'scout', state: 'idle' }]);
  t.regex(hook('bell').stderr, /Hello/);
});

test('after `git clean -fdx` in the home, agents are found, and are only members', async (t) => {
  const { box, home, rooms, json } = await withItems(t, 2);
  await rooms('init');
  await rooms('spawn export T01 --backend idle');
  await rooms('spawn export T02 --backend idle');
  // As the first release left its panes.
  tmux(box, 'set-option', '-pu', '-t', 'rooms/export/t02:', '@launched_note');
  await rooms('sweep');
  const before = readMember(home, 'export', 't01');
  const clean = () => box.git(box.home, 'clean', '-fdx');

  const seed = { ROOMS_ROOM: 'export', ROOMS_MEMBER: 't01', ROOMS_LAUNCH: before?.launch?.id };
  for (const sight of [{}, { ROOMS_TMUX_SOCKET: 'out-of-sight' }]) {
    clean();
    const env = { ...home.env, ...seed, ...sight, CLAUDE_CODE_SESSION_ID: 'talk' };
    t.like(await identify({ ...home, env }), { kind: 'member', member: 't01', role: 'worker' });
  }
  for (const command of ['status', 'ls', 'peek export T01', 'up']) {
    clean();
    await rooms(command);
    const { cwd, launch, backend } = before ?? {};
    t.like(readMember(home, 'export', 't01'), { cwd, launch, backend }, command);
  }
  // A lead that rests between turns has no pane, and still gets what was waiting for it.
  await rooms('set export BRIEF lead_session=earlier');
  await rooms('tell export Waiting');
  clean();
  t.like(await json('ls'), [{ member: 't01' }, { member: 't02' }]);
  t.is(new Mailbox(home, 'export', 'lead').unread().at(-1)?.text, 'Waiting');
  clean();
  await rooms('down --force');
  t.deepEqual(livePanes(box), []);
});

for (const path of ['old', 'new']) {
  test(`a home that has moved stops its agents by its ${path} path, and a copy does not`, async (t) => {
    const { box, rooms } = await withItems(t, 1);
    await rooms('spawn export T01 --backend idle');
    const at = async (root: string) => {
      box.env.CLAUDE_ROOMS_HOME = root;
      return (await inProcess(t, box)).rooms;
    };
    const [copy, moved] = [join(box.root, 'copy'), join(box.root, 'moved')];
    cpSync(box.home, copy, { recursive: true });
    await (await at(copy))('down --force');
    t.is(livePanes(box).length, 1);

    renameSync(box.home, moved);
    symlinkSync(moved, box.home);
    const there = await at(path === 'old' ? box.home : moved);
    t.regex(await there('ls'), /no_status/);
    if (path === 'old') await there('restart export T01');
    else rmSync(join(moved, '.state'), { recursive: true });
    t.is(livePanes(box).length, 1);
    await there('down --force');
    t.deepEqual(livePanes(box), []);
  });
}

test('a shell that tmux-resurrect restored under a session name is left alone', async (t) => {
  const { box, rooms, json } = await withItems(t, 1);
  await rooms('spawn export T01 --backend idle');
  const name = 'rooms/export/t01';
  tmux(box, 'new-session', '-d', '-s', 'restored', 'sh');
  tmux(box, 'kill-session', '-t', `=${name}`);
  tmux(box, 'rename-session', '-t', 'restored', name);
  await rooms('up');
  t.like(await json('ls'), [{ session: `${name}+2`, state: 'no_status' }]);
  await rooms('down --force');
  t.deepEqual(livePanes(box), [name]);
});

test('a conversation is seen where the system will not say when it booted', (t) => {
  const { uptime } = os;
  os.uptime = () => {
    throw new Error('uv_uptime returned EPERM');
  };
  syncBuiltinESMExports();
  t.teardown(() => {
    os.uptime = uptime;
    syncBuiltinESMExports();
  });
  t.is(presenceOfProcess({ id: 'talk', pid: process.pid, seenAt: 1 }, {}).is, 'alive');
  t.is(presenceOfProcess(undefined, {}).is, 'gone');
});

test('doctor sends a message through the hooks, and says when it does not arrive', async (t) => {
  const { home } = await inProcess(t);
  t.like(await hookPathFindings(home), [{ ok: true }]);
  const broken = { ...home, env: { ...home.env, NODE_OPTIONS: '--no-such-option' } };
  const [finding] = await hookPathFindings(broken);
  t.false(finding?.ok);
  t.regex(finding?.text ?? '', /did not come through.*no-such-option/);
});

test('stored settings outlive Node and the install, and doctor names older ones that did not', async (t) => {
  const { box, home, rooms } = await inProcess(t);
  const other = { command: '/theirs/bin/node', args: ['docs.js'] };
  const ours = { command: '/gone/bin/node', args: ['/gone/bin/rooms.js', 'mcp'] };
  const file = join(box.user, '.cursor/mcp.json');
  box.write(file, JSON.stringify({ mcpServers: { other, rooms: ours } }));
  const unit = box.write(join(box.root, 'rooms.service'), 'ExecStart="/gone/bin/node" "serve"\n');
  t.like(await storedPathFindings(home, [unit]), [
    { fix: 'Run `rooms service install` again.' },
    { text: `${file} names /gone/bin/node, which is gone` },
  ]);

  for (const client of ['cursor', 'codex']) await rooms(`connect ${client} --yes`);
  t.deepEqual(await storedPathFindings(home, []), []);
  for (const name of ['.cursor/hooks.json', '.codex/hooks.json', '.codex/config.toml']) {
    t.notRegex(readFileSync(join(box.user, name), 'utf8'), /bin\/node|rooms\.js/);
  }
  box.write(join(copyRoot(home, 'cursor'), 'install'), '/gone/bin/rooms.js\n/gone/bin/node\n');
  repairCopies(home);
  const { command, args } = JSON.parse(readFileSync(file, 'utf8')).mcpServers.rooms;
  t.is(spawnSync(command, [args[0], 'version'], { env: box.env }).status, 0);

  // An upgrade in place keeps both paths, and may bring new scripts.
  const script = box.write(join(copyRoot(home, 'codex'), 'plugin/clients/hook.sh'), 'old');
  box.write(join(copyRoot(home, 'codex'), 'install'), `${launcherPath}\n${command}\n0.0.1\n`);
  repairCopies(home);
  t.regex(readFileSync(script, 'utf8'), /^#!\/bin\/sh/);
});
