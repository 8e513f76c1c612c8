// The service managers are stand-ins that note how they were called.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { failureAfter } from '../../src/phone/service/commands.ts';
import { launchd } from '../../src/phone/service/launchd.ts';
import { systemd } from '../../src/phone/service/systemd.ts';
import { openHome } from '../../src/record/home.ts';
import { Sandbox } from '../support/sandbox.ts';

const AWKWARD = {
  argv: ['/opt/my node/node', '/a "b"/100%/$x/rooms.js'],
  env: { CLAUDE_ROOMS_HOME: '/r&d <100%> "$x" \\ 名\nExecStartPre=x' },
  log: '/tmp/log',
};

function withManager(t: ExecutionContext, script: string) {
  const box = new Sandbox(t);
  for (const name of ['systemctl', 'launchctl']) {
    box.write(join(box.root, 'bin', name), `#!/bin/sh\n${script}\n`, 0o755);
  }
  box.env.PATH = `${join(box.root, 'bin')}:${box.env.PATH}`;
  return box;
}

test.serial(
  'install keeps the PATH and settings but no key, and uninstall undoes it',
  async (t) => {
    const box = withManager(t, 'echo "$@" >> "$HOME/calls"');
    Object.assign(box.env, {
      ROOMS_USERS: 'owner@example.com',
      ANTHROPIC_API_KEY: 'made-up',
      ROOMS_TOKEN: 'made-up',
    });
    const lastCall = () =>
      readFileSync(join(box.user, 'calls'), 'utf8').trim().split('\n').at(-1) ?? '';
    const { file, started } = await box.json('service', 'install', '--port', '9001');
    const content = readFileSync(file, 'utf8');
    for (const kept of [box.env.PATH ?? '', 'owner@example.com', box.home, '9001'])
      t.true(content.includes(kept), kept);
    t.notRegex(content, /made-up/);
    t.true(started);
    t.regex(lastCall(), /enable --now|bootstrap/);

    t.is(await box.rooms('service', 'uninstall'), `Removed ${file}\n`);
    t.regex(lastCall(), /disable --now|bootout/);
    t.false(existsSync(file));
    t.is(await box.rooms('service', 'uninstall'), 'No service is installed.\n');
  },
);

test.serial('a service that cannot be started says so, and how to start it', async (t) => {
  const box = withManager(t, 'echo "No bus." >&2; exit 1');
  t.regex(
    await box.rooms('service', 'install'),
    /It is not started: No bus\.\nStart it with: \w+ctl /,
  );
});

test('a unit keeps awkward text as text', (t) => {
  const lines = systemd.render(AWKWARD).split('\n');
  t.true(lines.includes('ExecStart="/opt/my node/node" "/a \\"b\\"/100%%/$$x/rooms.js"'));
  t.true(
    lines.includes(
      'Environment="CLAUDE_ROOMS_HOME=/r&d <100%%> \\"$x\\" \\\\ 名\\nExecStartPre=x"',
    ),
  );
});

test('a plist keeps awkward text as text', (t) => {
  t.true(launchd.render(AWKWARD).includes('<string>/r&amp;d &lt;100%&gt; "$x" \\ 名\n'));
});

test("launchd's job is interactive, and its start is tried again while the old one ends", async (t) => {
  t.regex(launchd.render(AWKWARD), /<key>ProcessType<\/key><string>Interactive</);
  const failsOnce = '[ -f "$HOME/tried" ] || { : > "$HOME/tried"; exit 5; }';
  const home = await openHome(withManager(t, failsOnce).env);
  const [bootstrap = []] = launchd.start('rooms.plist');
  t.is(await failureAfter(home, bootstrap, launchd.settleMs), undefined);
});
