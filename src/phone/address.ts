// Where the page listens, and the addresses that lead to it.
import { networkInterfaces } from 'node:os';
import type { Home } from '../record/home.ts';

export type Binding = { host: string; port: number };

export const DEFAULT_BINDING: Binding = { host: '127.0.0.1', port: 8787 };

/** A name or address as a URL's `hostname` spells it, whichever way a socket or a user did. */
export function hostnameOf(host: string): string {
  const plain = host.toLowerCase().replace(/^::ffff:(?=\d+\.)/, '');
  return plain.includes(':') && !plain.startsWith('[') ? `[${plain}]` : plain;
}

export function isLoopback(host: string): boolean {
  return /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])$/.test(hostnameOf(host));
}

/** The page's address on this machine. */
export function localUrl({ host, port }: Binding): string {
  return `http://${isEveryAddress(host) ? '127.0.0.1' : hostnameOf(host)}:${port}/`;
}

/** The address that a phone can use, if there is one. */
export function phoneUrl(home: Home, binding: Binding | undefined): string | undefined {
  const { url } = home.config().page;
  if (url && !isLoopback(new URL(url).hostname)) return withoutFragment(url);
  if (!binding || isLoopback(binding.host)) return undefined;
  const host = isEveryAddress(binding.host) ? networkAddress() : binding.host;
  return host && localUrl({ host, port: binding.port });
}

/** The address for links in notifications: the phone's, or else any that works here. */
export function bestUrl(home: Home, binding: Binding | undefined): string | undefined {
  const { url } = home.config().page;
  return url ? withoutFragment(url) : (phoneUrl(home, binding) ?? (binding && localUrl(binding)));
}

function withoutFragment(url: string): string {
  return Object.assign(new URL(url), { hash: '' }).href;
}

function isEveryAddress(host: string): boolean {
  return ['0.0.0.0', '[::]'].includes(hostnameOf(host));
}

function networkAddress(): string | undefined {
  return Object.values(networkInterfaces())
    .flat()
    .find((network) => network?.family === 'IPv4' && !network.internal)?.address;
}
