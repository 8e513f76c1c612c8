// A member's token. It never crosses the broker: it names the host, and gives the key that seals
// everything between that member and the host.
import { createHash, randomBytes } from 'node:crypto';
import { refuse } from '../../base/errors.ts';

export type Credentials = {
  /** The home that issued it, so that several can share a broker. */
  host: string;
  /** Public: it tells the host which key to try. */
  id: string;
  key: string;
};

const TOKEN = /^(rooms_([\da-f]{16})_[\da-f]{48})([\da-f]{6})$/;

const digest = (purpose: string, text: string) =>
  createHash('sha256').update(`${purpose}:${text}`).digest('hex');

/** Tells a token that was copied badly from a host that is down. */
const checksum = (body: string) => digest('check', body).slice(0, 6);

export function newHostId(): string {
  return randomBytes(8).toString('hex');
}

export function newToken(host: string): string {
  const body = `rooms_${host}_${randomBytes(24).toString('hex')}`;
  return body + checksum(body);
}

export function credentialsIn(token: string): Credentials {
  const [, body = '', host = '', check] = TOKEN.exec(token.trim()) ?? [];
  if (check !== checksum(body)) {
    refuse('ROOMS_TOKEN is not a valid token. Copy it whole from `rooms invite`.', 'forbidden');
  }
  return { host, id: digest('id', body).slice(0, 16), key: digest('key', body) };
}
