// Pairing tokens and the devices that they let in. Each is a file named by its secret's hash,
// so nothing on disk gets anyone in, and only one caller can remove a token.
import { createHash, randomBytes } from 'node:crypto';
import { existsSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ifExists, listFolder, readState, writeState } from '../base/files.ts';
import type { Paths } from '../base/paths.ts';
import { MINUTE } from '../base/time.ts';

export const TOKEN_MINUTES = 10;

type Shelf = 'tokens' | 'devices';

export function issueToken(paths: Paths, now: Date): string {
  const folder = shelfFolder(paths, 'tokens');
  for (const name of listFolder(folder).filter((entry) => !entry.startsWith('.'))) {
    if (!isFresh(join(folder, name), now)) rmSync(join(folder, name), { force: true });
  }
  return issue(paths, 'tokens', now);
}

/** Uses a token up. Gives the new device's secret, unless the token was unknown, used or old. */
export function redeemToken(paths: Paths, token: string, now: Date): string | undefined {
  const file = fileOf(paths, 'tokens', token);
  const wasFresh = isFresh(file, now);
  const isOurs = ifExists(() => {
    unlinkSync(file);
    return true;
  });
  return wasFresh && isOurs ? issue(paths, 'devices', now) : undefined;
}

export function isPaired(paths: Paths, secret: string): boolean {
  return existsSync(fileOf(paths, 'devices', secret));
}

export function pairedCount(paths: Paths): number {
  return listFolder(shelfFolder(paths, 'devices')).length;
}

/** Revokes every device, and every token that is still out. */
export function revokeAll(paths: Paths): void {
  for (const shelf of ['tokens', 'devices'] as const) {
    rmSync(shelfFolder(paths, shelf), { recursive: true, force: true });
  }
}

function issue(paths: Paths, shelf: Shelf, now: Date): string {
  // Short tokens keep the QR code small enough for an 80×24 terminal.
  const secret = randomBytes(shelf === 'tokens' ? 16 : 32).toString('base64url');
  writeState(fileOf(paths, shelf, secret), { issued: now.getTime() }, { mode: 0o600 });
  return secret;
}

function isFresh(file: string, now: Date): boolean {
  const issued = readState<{ issued: number }>(file)?.issued ?? 0;
  return now.getTime() - issued < TOKEN_MINUTES * MINUTE;
}

function fileOf(paths: Paths, shelf: Shelf, secret: string): string {
  return join(shelfFolder(paths, shelf), createHash('sha256').update(secret).digest('hex'));
}

function shelfFolder(paths: Paths, shelf: Shelf): string {
  return join(paths.state, 'page', shelf);
}
