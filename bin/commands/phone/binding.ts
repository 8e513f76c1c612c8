// `--port` and `--host`, which `serve` and `service` share.

import { refuse } from '../../../src/base/errors.ts';
import { type Binding, DEFAULT_BINDING, isLoopback } from '../../../src/phone/address.ts';
import { listedUsers, portOf } from '../../../src/phone/settings.ts';
import { pairedCount } from '../../../src/phone/tokens.ts';
import type { Home } from '../../../src/record/home.ts';

export const BINDING_FLAGS = {
  port: {
    help: `the port to listen on (default ROOMS_PORT, or ${DEFAULT_BINDING.port})`,
    value: 'number',
  },
  host: { help: `the address to listen on (default ${DEFAULT_BINDING.host})`, value: 'address' },
} as const;

type Flags = { port?: string; host?: string; pair?: boolean };

export function bindingFrom(home: Home, flags: Flags): Binding {
  const { host = DEFAULT_BINDING.host } = flags;
  const port = portOf(home, flags.port);
  if (!/^[\w.:[\]%-]+$/.test(host)) refuse('--host must be a name or an address.', 'usage');
  const hasWayIn = flags.pair || pairedCount(home) > 0 || listedUsers(home).length > 0;
  if (!isLoopback(host) && !hasWayIn) {
    const fix = 'Pair a phone with `rooms serve --pair`, or set ROOMS_USERS.';
    refuse(`--host ${host} would open the page to the network, and nobody is let in yet. ${fix}`);
  }
  return { host, port };
}
