// The page's settings, which come from the environment.
import type { Home } from '../../record/home.ts';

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
