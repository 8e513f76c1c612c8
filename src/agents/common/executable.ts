import { resolve } from 'node:path';

/** A path is made absolute, since the program starts in another folder. A bare name is left to PATH. */
export function executableAt(name: string): string {
  return name.includes('/') ? resolve(name) : name;
}
