// The page's settings, which come from the environment.
import { refuse } from '../base/errors.ts';
import type { Home } from '../record/home.ts';
import { DEFAULT_BINDING } from './address.ts';

/** @param flag What `--port` says, which wins over ROOMS_PORT. */
export function portOf({ env }: Home, flag?: string): number {
  const port = flag ?? (env.ROOMS_PORT?.trim() || String(DEFAULT_BINDING.port));
  if (/^\d+$/.test(port) && Number(port) <= 65_535) return Number(port);
  const source = flag === undefined ? 'ROOMS_PORT' : '--port';
  return refuse(`${source} must be a whole number from 0 to 65535.`, 'usage');
}

/** Tailscale logins, in lower case. */
export function listedUsers({ env }: Home): string[] {
  return (env.ROOMS_USERS ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
}

export function isReadOnly({ env }: Home): boolean {
  return isOn(env.ROOMS_READONLY, false);
}

export function trustsLoopback({ env }: Home): boolean {
  return isOn(env.ROOMS_TRUST_LOOPBACK, true);
}

function isOn(setting: string | undefined, whenUnset: boolean): boolean {
  return setting?.trim() ? !/^(?:0|false|no|off)$/i.test(setting.trim()) : whenUnset;
}
