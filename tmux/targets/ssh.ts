import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '../script.ts';
import { NoAnswer } from '../target.ts';
import { type RemoteTarget, targetThrough } from './client.ts';

export type SshPlace = {
  /** Whatever `ssh` takes: `dev@box`, `ssh://dev@box:2222`, or a name from its config. */
  destination: string;
  options?: readonly string[];
};

const SETTINGS = {
  BatchMode: 'yes',
  ConnectTimeout: 8,
  ServerAliveInterval: 5,
  ServerAliveCountMax: 2,
  ControlMaster: 'auto',
  ControlPersist: '10m',
  LogLevel: 'ERROR',
};

/** A socket's path must fit in 104 bytes, with the suffix that ssh adds while making it. */
const LONGEST_TMPDIR = 52;

export function sshTarget(name: string, place: SshPlace, env: NodeJS.ProcessEnv): RemoteTarget {
  return targetThrough(name, {
    env,
    lostCode: 255,
    argvFor: (argv, { terminal }) => [
      'ssh',
      // ssh keeps the first value that it is given, so the user's options win.
      ...(place.options ?? []),
      ...Object.entries({ ...SETTINGS, ControlPath: controlPath(place, env) }).flatMap(
        ([key, value]) => ['-o', `${key}=${value}`],
      ),
      ...['-e', 'none', terminal ? '-t' : '-T'],
      ...['--', place.destination, forAnyShell(argv)],
    ],
  });
}

/**
 * sshd hands a command to the user's login shell, which may be fish or csh. They all read a
 * single-quoted word alike once it has no quote, backslash, newline or `!`, so those go in octal.
 */
export function forAnyShell(argv: readonly string[]): string {
  const octal = (character: string) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`;
  const line = `exec ${argv.map(quote).join(' ')}`.replace(/['\\\n!%]/g, octal);
  return `sh -c 'eval "$(printf "$0")"' '${line}'`;
}

/** Every rooms process of this user shares one connection to a host, through this socket. */
function controlPath({ destination, options }: SshPlace, { TMPDIR = '' }: NodeJS.ProcessEnv) {
  const fits = /^\/[\w./-]+$/.test(TMPDIR) && TMPDIR.length <= LONGEST_TMPDIR;
  const folder = join(fits ? TMPDIR : '/tmp', `rooms-ssh-${process.getuid?.()}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = lstatSync(folder);
  if (uid !== process.getuid?.() || (mode & 0o077) !== 0) {
    throw new NoAnswer(`${folder} is open to other users, so ssh may not use it. Remove it`);
  }
  const identity = createHash('sha256').update(JSON.stringify([destination, options]));
  return join(folder, identity.digest('hex').slice(0, 12));
}
