import { rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { spawn } from 'node-pty';
import { attachTo } from '../../src/actions/sessions/view.ts';
import { inContainer, overSsh } from '../support/remote-room.ts';
import { until } from '../support/until.ts';

for (const [kind, open] of Object.entries({ ssh: overSsh, compose: inContainer })) {
  test.serial(`${kind}: a seat is opened, typed to, attached to and stopped`, async (t) => {
    const { rooms, json, shows, contextOf, remote } = await open(t);
    const cwd = remote.folder(`it's "$(here)"`);
    await rooms('open export scout --target remote --backend shell --cwd', cwd);
    t.like(await json('state export scout'), { state: 'no_status', target: 'remote' });
    await rooms('send export scout --no-wait', `echo "in $(pwd)" '$(as typed)'; rooms whoami`);
    await shows('scout', `in ${cwd} $(as typed)`);
    await shows('scout', 'seat scout in export');

    const { argv, env } = await attachTo(contextOf(), { room: 'export', member: 'scout' });
    const terminal = spawn(argv[0] ?? '', argv.slice(1), { env, cols: 100, rows: 30 });
    t.teardown(() => terminal.kill());
    let screen = '';
    terminal.onData((text) => {
      screen += text;
    });
    const left = new Promise((resolve) => terminal.onExit(({ exitCode }) => resolve(exitCode)));
    await until(
      () => `the session:\n${screen}`,
      () => screen.includes('goes back'),
    );
    terminal.write('\x11');
    t.is(await left, 0);

    await rooms('stop export scout --force');
    t.like(await json('state export scout'), { state: 'not_open' });
  });
}

test.serial(
  'a target that hangs or is down makes its own sessions unknown, and no others',
  async (t) => {
    const { rooms, json, sshd } = await overSsh(t);
    await rooms('open export away --target remote --backend shell');
    await rooms('open export near --backend shell');
    const states = async () =>
      (await json('ls')).map(({ state }: { state: string }) => state).join();

    sshd.freeze();
    t.is(await states(), 'unknown,no_status');
    t.like(await json('ls --target remote'), [{ waitingFor: 'remote does not answer' }]);
    sshd.thaw();
    await until('it to be seen again', async () => (await states()) === 'no_status,no_status');
    t.is(sshd.logins, 1);

    await sshd.kill();
    t.is(await states(), 'unknown,no_status');
    t.like(await json('targets'), [
      { name: 'local', answers: true },
      { name: 'remote', answers: false },
    ]);
    await t.throwsAsync(rooms('stop export away'), { message: /remote does not answer/ });
    await sshd.restart();
    await until('it to be seen again', async () => (await states()) === 'no_status,no_status');
  },
);

test.serial(
  'each member may have a container of its own, and what one lacks is named',
  async (t) => {
    const { rooms, json, docker, remote, box } = await inContainer(t, 'dev-{name}');
    await rooms('open export scout --target remote --backend shell');
    await t.throwsAsync(rooms('open export other --target remote --backend shell'), {
      message: /service "dev-other" is not running/,
    });
    t.deepEqual(docker.calls, ['team dev-scout', 'team dev-other']);
    await t.throwsAsync(rooms('open export other --target fra'), { message: /No target "fra"/ });

    // A rooms that fails, so that one installed on the machine that runs this test is not found.
    rmSync(join(remote.user, '.local/bin/rooms'));
    box.write(join(remote.folder('broken'), 'rooms'), 'exit 1', 0o755);
    remote.env.PATH = `${remote.folder('broken')}:${remote.env.PATH}`;
    docker.up('dev-scout', remote);
    t.regex(await rooms('targets'), /remote has a rooms that does not run for scout\. Install/);
    t.true(
      (await json('doctor')).some(({ subject, ok }: never) => subject === 'target remote' && !ok),
    );
    box.write(join(box.cwd, '.rooms/team.yaml'), 'roles: { builder: { target: remote } }');
    t.regex((await json('check export')).warnings.join(), /rooms that does not run/);
  },
);
