// AES-256-GCM, so that the broker and its other users can neither read nor forge what it carries.
import { createCipheriv, createDecipheriv, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** `purpose` binds the text to one use, so that a reply cannot pass for another request's. */
export function seal(key: string, purpose: string, value: unknown): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, Buffer.from(key, 'hex'), nonce).setAAD(
    Buffer.from(purpose),
  );
  const body = [cipher.update(JSON.stringify(value)), cipher.final()];
  return Buffer.concat([nonce, ...body, cipher.getAuthTag()]).toString('base64url');
}

/** Undefined unless it was sealed with this key for this purpose. */
export function unseal<Value>(key: string, purpose: string, sealed: string): Value | undefined {
  try {
    const bytes = Buffer.from(sealed, 'base64url');
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const options = { authTagLength: TAG_BYTES };
    const decipher = createDecipheriv(CIPHER, Buffer.from(key, 'hex'), nonce, options);
    decipher.setAAD(Buffer.from(purpose)).setAuthTag(bytes.subarray(-TAG_BYTES));
    const body = [decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()];
    return JSON.parse(Buffer.concat(body).toString());
  } catch {
    return undefined;
  }
}

/** The random prefix of a sealed text, which serves as its id. */
export function nonceOf(sealed: string): string {
  return sealed.slice(0, (NONCE_BYTES / 3) * 4);
}
