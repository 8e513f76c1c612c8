// Pairing tokens and the devices that they let in. Each is a file named by its secret's hash,
// so nothing on disk gets anyone in, and only one caller can remove a token.

import { createHash, randomBytes } from 'node:crypto';
import { unlinkSync } from 'node:fs';
import { ifExists } from '../base/files.ts';
import type { Paths } from '../base/paths.ts';
import { MINUTE } from '../base/time.ts';
import { deviceFile, tokenFile } from '../state/files/phone.ts';

export const TOKEN_MINUTES = 10;

export function issueToken(paths: Paths, now: Date): string {
  for (const file of tokenFile.all(paths)) if (!isFresh(file.read(), now)) file.remove();
  // Short tokens keep the QR code small enough for an 80×24 terminal.
  const token = randomBytes(16).toString('base64url');
  tokenFile(paths, hashOf(token)).write({ issued: now.getTime() });
  return token;
}

/** Uses a token up. Gives the new device's secret, unless the token was unknown, used or old. */
export function redeemToken(paths: Paths, token: string, now: Date): string | undefined {
  const file = tokenFile(paths, hashOf(token));
  const wasFresh = isFresh(file.read(), now);
  const isOurs = ifExists(() => {
    unlinkSync(file.path);
    return true;
  });
  if (!wasFresh || !isOurs) return undefined;
  const secret = randomBytes(32).toString('base64url');
  deviceFile(paths, hashOf(secret)).write({ issued: now.getTime() });
  return secret;
}

export function isPaired(paths: Paths, secret: string): boolean {
  return deviceFile(paths, hashOf(secret)).read() !== undefined;
}

export function pairedCount(paths: Paths): number {
  return deviceFile.all(paths).filter((file) => file.read()).length;
}

/** Revokes every device, and every token that is still out. */
export function revokeAll(paths: Paths): void {
  for (const file of tokenFile.all(paths)) file.remove();
  for (const file of deviceFile.all(paths)) file.remove();
}

function isFresh(token: { issued: number } | undefined, now: Date): boolean {
  return token !== undefined && now.getTime() - token.issued < TOKEN_MINUTES * MINUTE;
}

function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
