import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Set by the bundler, whose output may live far from the package. */
declare const BUNDLED_FROM: string | undefined;

/** The folder that holds this package's package.json. */
export const installRoot: string =
  typeof BUNDLED_FROM === 'string'
    ? BUNDLED_FROM
    : resolve(fileURLToPath(import.meta.url), '../../..');

export const launcherPath: string = join(installRoot, 'bin', 'rooms.js');

/** The argv that runs this very copy of rooms, whatever is on PATH. */
export function roomsCommand(...args: string[]): [string, ...string[]] {
  return [process.execPath, launcherPath, ...args];
}

/** Loads a native or optional package, which the bundle cannot hold. */
export function requireUnbundled<Exports>(name: string): Exports {
  return createRequire(join(installRoot, 'package.json'))(name);
}

export function installedVersion(): string {
  return requireUnbundled<{ version: string }>('./package.json').version;
}
