import { join } from 'node:path';
import test from 'ava';
import { startBroker } from '../support/machines.ts';
import { inContainer } from '../support/remote-room.ts';
import { freePort } from '../support/sshd.ts';

test('each mistake in setting up a target is named once, with its fix', async (t) => {
  const { rooms, box, remote, root, backends } = await inContainer(t);
  const { transport, nats } = await startBroker(t);
  const place = { compose_file: 'compose.yaml', service: 'dev', workspaces_root: root };
  const configure = (target: object, broker: object = {}) =>
    box.configure({
      backends,
      transport: { ...transport, ...broker },
      targets: { remote: { ...place, ...target } },
    });
  const notes = async () => (await box.rooms('targets')).trim().split('\n\n')[1];
  const open = ['open', 'export', 'scout', '--target', 'remote'];

  const broker_url = `nats://127.0.0.1:${await freePort()}`;
  const env = { CLAUDE_ROOMS_CLAUDE: '/missing', CLAUDE_ROOMS_CODEX: '/bin/sh' };
  configure({ broker_url, env });
  const unreachable =
    /remote cannot reach the broker at nats:\S+ \(connection refused\).*"broker_url"/;
  t.regex(
    (await notes()) ?? '',
    new RegExp(`^${unreachable.source}\\.\\nBroker: \\S+ answers\\.$`),
  );
  t.regex((await box.run(open)).stderr, unreachable);

  const file = remote.write(join(remote.user, 'a file'), '');
  configure({ workspaces_root: '~/a file/work', env }, { password: 'wrong' });
  t.is(
    await notes(),
    `remote cannot make folders in ${file}. Give it another "workspaces_root".\n` +
      `Broker: The broker at ${nats.url} refused the login. Check its password or token.`,
  );

  configure({ mounted_home: true, env });
  t.regex(
    (await box.run(open)).stderr,
    /^rooms: On remote: Claude Code \(\/missing\) was not found/,
  );
  t.regex(await rooms('ls'), /No sessions/);
});
