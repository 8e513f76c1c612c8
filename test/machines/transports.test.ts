import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { pathsFrom } from '../../src/base/paths.ts';
import { connectAbly } from '../../src/remote/transports/ably.ts';
import { addressOf, brokerAt, brokerInConfig } from '../../src/remote/transports/broker.ts';
import { connectTo } from '../../src/remote/transports/connect.ts';
import { AblyService } from '../support/ably.ts';
import { Nats } from '../support/nats.ts';
import { Sandbox } from '../support/sandbox.ts';
import { until } from '../support/until.ts';
import { type Outage, outageContract, transportContract } from './contract.ts';

const paths = pathsFrom({ HOME: '/home/someone' });

async function onNats(t: ExecutionContext): Promise<Outage & { nats: Nats }> {
  const nats = await Nats.start(t, 'authorization { token: made-up }');
  const connect = (token: string) => connectTo({ kind: 'nats', url: nats.url, token });
  return {
    nats,
    connect: () => connect('made-up'),
    connectWithWrongLogin: () => connect('wrong-secret'),
    cut: () => nats.kill(),
    restore: () => nats.restart(),
  };
}

async function onAblyStandIn(): Promise<Outage> {
  const service = new AblyService();
  return {
    connect: () => connectAbly(service.key, service.sdk),
    connectWithWrongLogin: () => connectAbly('app.key:wrong-secret', service.sdk),
    cut: async () => service.setUp(false),
    restore: async () => service.setUp(true),
  };
}

for (const contract of [transportContract, outageContract]) {
  contract('NATS', onNats);
  contract('Ably stand-in', onAblyStandIn);
}

const ablyKey = process.env.ROOMS_TEST_ABLY_KEY;
if (ablyKey) {
  transportContract('Ably service', async () => ({
    connect: () => connectAbly(ablyKey),
    connectWithWrongLogin: () => connectAbly(ablyKey.replace(/:.*/, ':wrong-secret')),
  }));
}

test('a reader carries on when NATS comes back without its files', async (t) => {
  const { nats, connect } = await onNats(t);
  const transport = await connect();
  t.teardown(() => transport.close());
  const heard: string[] = [];
  await transport.follow('feed', 'laptop', (text) => heard.push(text));
  await transport.append('feed', 'first', 'before');
  await until('the first entry', () => heard.length > 0);
  await nats.kill();
  rmSync(nats.store, { recursive: true });
  await nats.restart();
  // A sender tries again until the broker takes an entry. That one must then arrive.
  await until('the broker to take an entry', () =>
    transport.append('feed', 'second', 'after').then(
      () => true,
      () => false,
    ),
  );
  await until('the later entry', () => heard.includes('after'));
  t.deepEqual([...new Set(heard)], ['before', 'after']);
});

test('NATS over TLS needs a certificate that this machine trusts', async (t) => {
  const { root } = new Sandbox(t);
  const [cert, key] = [join(root, 'cert.pem'), join(root, 'key.pem')];
  const subject = [
    '-subj',
    '/CN=localhost',
    '-addext',
    'subjectAltName=DNS:localhost,IP:127.0.0.1',
  ];
  const files = ['-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert];
  execFileSync('openssl', ['req', '-x509', ...files, ...subject], { stdio: 'ignore' });
  const nats = await Nats.start(t, `tls { cert_file: "${cert}", key_file: "${key}" }`);
  const url = nats.url.replace('nats:', 'tls:');

  await t.throwsAsync(connectTo(brokerAt(paths, url, undefined)), { message: /transport\.tls/ });
  const transport = await connectTo(brokerAt(paths, url, { kind: 'nats', tls: { ca_file: cert } }));
  t.true(transport.isConnected());
  await transport.close();
});

test('a login survives the trip through ROOMS_REMOTE, and can be hidden', (t) => {
  const url = 'nats://broker:4222';
  for (const setting of [
    { kind: 'nats', url, user: 'a b', password: 'p@ss:/%41#é' },
    { kind: 'nats', url, token: 'p@ss:/%' },
    { kind: 'ably', key: 'app.key:p@ss' },
  ] as const) {
    const broker = brokerInConfig(paths, setting);
    t.deepEqual(brokerAt(paths, addressOf(broker), undefined), broker);
    t.notRegex(addressOf(broker, { hide: true }), /p(@|%40)ss/);
  }
  const error = t.throws(() => brokerAt(paths, 'team:secret@broker', undefined));
  t.regex(error.message, /^ROOMS_REMOTE must be/);
  t.notRegex(error.message, /secret/);
});

test("a burst of appends stays within Ably's rate, and in order", async (t) => {
  const service = new AblyService();
  const transport = await connectAbly(service.key, service.sdk);
  const ids = Array.from({ length: 60 }, (_, index) => String(index));
  await Promise.all(ids.map((id) => transport.append('busy', id, 'entry')));
  t.deepEqual(
    service.history.get('rooms:log:busy')?.map(({ id }) => id),
    ids,
  );
});
