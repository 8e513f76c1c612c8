// Which broker to use and how to log in: from the config on the host, from ROOMS_REMOTE elsewhere.
import { dirname } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import type { ConfigFile } from '../../base/config-schema.ts';
import { refuse } from '../../base/errors.ts';
import { expandHome, type Paths } from '../../base/paths.ts';

type Setting = NonNullable<ConfigFile['transport']>;

export type NatsBroker = {
  kind: 'nats';
  /** Holds no login, so it is fit to show. */
  url: string;
  user?: string;
  password?: string;
  token?: string;
  credentialsFile?: string;
  tls?: { caFile?: string; certFile?: string; keyFile?: string };
};

export type Broker = NatsBroker | { kind: 'ably'; key: string };

const ABLY = 'ably:';

export function brokerInConfig(paths: Paths, setting: Setting): Broker {
  const where = (key: string) => `${paths.configFile}: transport.${key}`;
  if (setting.kind === 'nats') return natsBroker(paths, setting, where('url'));
  return ablyBroker(setting.key ?? '', where('key'));
}

/** Files cannot travel in an address, so certificates come from this machine's own config. */
export function brokerAt(paths: Paths, address: string, own: Setting | undefined): Broker {
  if (address.startsWith(ABLY)) return ablyBroker(address.slice(ABLY.length), 'ROOMS_REMOTE');
  return natsBroker(paths, { ...own, kind: 'nats', url: address }, 'ROOMS_REMOTE');
}

function ablyBroker(key: string, source: string): Broker {
  if (/^[^\s:]+:\S+$/.test(key)) return { kind: 'ably', key };
  return refuse(`${source} must hold an Ably API key. Copy one from the app's API Keys page.`);
}

function natsBroker(paths: Paths, setting: Setting, source: string): NatsBroker {
  const typed = setting.url ?? '';
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  // What was typed is never repeated, since it may hold a password.
  if (!url?.host || !['nats:', 'tls:'].includes(url.protocol)) {
    refuse(`${source} must be a broker's address, such as nats://host:4222 or tls://host:4222.`);
  }
  const file = (path?: string) => path && expandHome(path, paths.user, dirname(paths.configFile));
  const { user, password, token } = loginIn(url) ?? setting;
  const { ca_file, cert_file, key_file } = setting.tls ?? {};
  const tls = { caFile: file(ca_file), certFile: file(cert_file), keyFile: file(key_file) };
  return {
    kind: 'nats',
    url: `${url.protocol}//${url.host}`,
    ...{ user, password, token },
    credentialsFile: file(setting.credentials_file),
    tls: setting.tls || url.protocol === 'tls:' ? tls : undefined,
  };
}

/** As NATS's own tools read it: `user:password@`, or `token@`. */
function loginIn({ username, password }: URL): Partial<NatsBroker> | undefined {
  if (password) return { user: percentDecoded(username), password: percentDecoded(password) };
  return username ? { token: percentDecoded(username) } : undefined;
}

/** The value of ROOMS_REMOTE for another machine. `hide` names each secret instead of giving it. */
export function addressOf(broker: Broker, { hide = false } = {}): string {
  if (broker.kind === 'ably') return ABLY + (hide ? '<api key>' : broker.key);
  const { url, user, password = '', token } = broker;
  const secret = (name: string, value: string) => (hide ? `<${name}>` : encodeURIComponent(value));
  const login = user
    ? `${encodeURIComponent(user)}:${secret('password', password)}`
    : token && secret('broker token', token);
  const scheme = broker.tls ? 'tls' : 'nats';
  return `${scheme}://${login ? `${login}@` : ''}${new URL(url).host}`;
}

export function nameOf(broker: Broker): string {
  return broker.kind === 'ably' ? 'Ably' : broker.url;
}
