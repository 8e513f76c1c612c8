// Access rules. An answer steers agents that run commands, so the default is to refuse.
import { hostnameOf, isLoopback } from '../../src/phone/address.ts';
import { isReadOnly, listedUsers, trustsLoopback } from '../../src/phone/settings.ts';
import { isPaired } from '../../src/phone/tokens.ts';
import type { Home } from '../../src/record/home.ts';
import type { Access } from './shapes.ts';

export type Caller = {
  /** The two ends of the connection. */
  remoteAddress: string;
  localAddress: string;
  headers: Headers;
  /** The secret in its cookie. */
  device?: string;
};

const PROXY_HEADER =
  /^(?:forwarded$|via$|x-forwarded-|x-real-ip$|x-original-|tailscale-|cf-)|client-ip$/;

export function accessOf(home: Home, caller: Caller): Access | undefined {
  const access = grantedAccess(home, caller);
  return access && isReadOnly(home) ? 'read' : access;
}

function grantedAccess(home: Home, { remoteAddress, headers, device }: Caller): Access | undefined {
  if (device && isPaired(home, device)) return 'full';
  if (!isLoopback(remoteAddress)) return undefined;
  const login = headers.get('tailscale-user-login')?.trim().toLowerCase();
  if (login && listedUsers(home).includes(login)) return 'full';

  const isProxied = [...headers.keys()].some((name) => PROXY_HEADER.test(name));
  const isDirect = !isProxied && isLoopback(hostnameIn(headers.get('host')));
  // Any program on this machine, an agent's included, can make such a request.
  return isDirect && trustsLoopback(home) ? 'limited' : undefined;
}

/** Any other name may be a web site's own, pointed at this machine to get at the page. */
export function isOurHost(
  home: Home,
  boundHost: string,
  { headers, localAddress }: Caller,
): boolean {
  const name = hostnameIn(headers.get('host'));
  if (name === '') return false;
  if (isLoopback(name) || name.endsWith('.ts.net')) return true;
  if ([boundHost, localAddress].map(hostnameOf).includes(name)) return true;
  return configuredHostname(home) === name;
}

/** Hides a broken config's error, since the caller is not yet known. */
function configuredHostname(home: Home): string | undefined {
  try {
    const { url } = home.config().page;
    return url && new URL(url).hostname;
  } catch {
    return undefined;
  }
}

/** A browser names the site that sends a write. Other programs send no `Origin`. */
export function isOurOrigin({ headers, remoteAddress }: Caller): boolean {
  const origin = headers.get('origin');
  if (origin === null) return true;
  if (!URL.canParse(origin)) return false;
  const { protocol, host } = new URL(origin);
  const defaultPort = protocol === 'https:' ? /:443$/ : /:80$/;
  const asked = [headers.get('host'), isLoopback(remoteAddress) && headers.get('x-forwarded-host')];
  return asked.some((name) => name && name.toLowerCase().replace(defaultPort, '') === host);
}

function hostnameIn(host: string | null): string {
  return /^(\[[\da-f:.]+\]|[\w.-]+?)\.?(?::\d+)?$/i.exec(host ?? '')?.[1]?.toLowerCase() ?? '';
}
