// A host that serves other machines through a real broker.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { addItem } from '../../src/actions/items/add.ts';
import { invite } from '../../src/actions/machines/invite.ts';
import { newRoom } from '../../src/actions/rooms/new.ts';
import { installRoot } from '../../src/base/install.ts';
import { OWNER } from '../../src/change/actor.ts';
import { contextFor } from '../../src/change/context.ts';
import { initHome } from '../../src/change/home-repo.ts';
import { messagesAfter } from '../../src/messages/log.ts';
import { openHome } from '../../src/record/home.ts';
import { Nats } from './nats.ts';
import { Sandbox } from './sandbox.ts';

export const BROKER_PASSWORD = '9p@ss:w/rd-made-up';

/** With the settings that deploy/ gives to users. */
export async function startBroker(t: ExecutionContext) {
  const settings = readFileSync(join(installRoot, 'deploy/broker.conf'), 'utf8');
  const nats = await Nats.start(t, settings, { BROKER_PASSWORD: `"${BROKER_PASSWORD}"` });
  const transport = { kind: 'nats', url: nats.url, user: 'rooms', password: BROKER_PASSWORD };
  const address = nats.url.replace('//', `//rooms:${encodeURIComponent(BROKER_PASSWORD)}@`);
  return { nats, transport, address };
}

/** The real sweeper, as a process that the test can kill. It stays once anyone is invited. */
export function startSweeper(t: ExecutionContext, box: Sandbox) {
  const { child } = box.start(['serve', '--port', '0']);
  const kill = async () => void (child.kill('SIGKILL') && (await once(child, 'exit')));
  t.teardown(kill);
  return { child, kill };
}

/** The room `export` with the item T01, and the guest `laptop` on a machine with no home. */
export async function withGuest(t: ExecutionContext) {
  const [box, remote] = [new Sandbox(t), new Sandbox(t)];
  const { nats, transport, address } = await startBroker(t);
  box.configure({ transport });
  const home = await openHome(box.env);
  await initHome(home);
  const context = contextFor(home, OWNER, { cwd: box.repo() });
  await newRoom(context, { name: 'export', title: 'JSON export' });
  await addItem(context, { room: 'export', title: 'Write it', acceptance: ['It works'] });
  const { token } = await invite(context, { room: 'export', name: 'laptop' });
  Object.assign(remote.env, {
    ROOMS_REMOTE: address,
    ROOMS_TOKEN: token,
    ROOMS_REMOTE_TIMEOUT: '90',
  });
  const said = () => messagesAfter(home, 'export', 0).map(({ from, text }) => `${from}: ${text}`);
  return { box, remote, nats, home, context, token, said };
}
