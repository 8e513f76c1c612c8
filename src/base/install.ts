import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Given to the bundle by the launcher. */
declare const launcher: { bundle: string; import(url: string): Promise<unknown> } | undefined;

/** Differs between any two builds, so it can mark what one of them has cached. */
export const buildId: string = typeof launcher === 'object' ? launcher.bundle : 'source';

/** The folder that holds this package's package.json. The bundler keeps this file's address. */
export const installRoot: string = resolve(fileURLToPath(import.meta.url), '../../..');

export const launcherPath: string = join(installRoot, 'bin', 'rooms.js');

/** The argv that runs this very copy of rooms, whatever is on PATH. */
export function roomsCommand(...args: string[]): [string, ...string[]] {
  return [process.execPath, launcherPath, ...args];
}

/** Loads a native or optional package, which the bundle cannot hold. */
export function requireUnbundled<Exports>(name: string): Exports {
  return createRequire(join(installRoot, 'package.json'))(name);
}

/** Loads a module of the user's own. */
export function importUnbundled<Exports>(url: string): Promise<Exports> {
  return typeof launcher === 'object' ? (launcher.import(url) as Promise<Exports>) : import(url);
}

export function installedVersion(): string {
  return requireUnbundled<{ version: string }>('./package.json').version;
}
