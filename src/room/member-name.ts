import { shorten } from '../base/text.ts';

const RESERVED = ['owner', 'human', 'lead', 'all', 'sender', 'default', 'rooms', 'int'];
const LOOKS_LIKE_ID = /^(?:t|d|p|a|q|rf)\d+$/;

/** Why a seat or a guest cannot have this name, if it cannot. */
export function memberNameObjection(name: string): string | undefined {
  const shown = shorten(name, 40);
  if (!/^[a-z0-9][a-z0-9-]{0,31}$/.test(name)) {
    return `"${shown}" cannot be a name. Use up to 32 lower-case letters, digits and dashes.`;
  }
  const isReserved = RESERVED.includes(name) || LOOKS_LIKE_ID.test(name);
  return isReserved ? `"${shown}" is reserved. Choose another name.` : undefined;
}
