import { createHash } from 'node:crypto';

export function sha256(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}

/** Stored approvals are named by this, so its result must never change. */
export function jsonHash(value: unknown): string {
  return sha256(JSON.stringify(value)).slice(0, 32);
}
