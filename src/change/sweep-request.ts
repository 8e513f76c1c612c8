// How a command leaves work for the sweeper, and starts it when none runs.

import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { roomsCommand } from '../base/install.ts';
import { isLocked } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { copyRoot, lastingCommand, SESSIONS } from '../base/plugin-copy.ts';
import { isRinging, ring } from '../messages/bell.ts';
import { type Home, locationsOf } from '../record/home.ts';
import { withoutIdentity } from '../sessions/environment.ts';
import { sweepWantedFile, uncommittedFile } from '../state/files/home.ts';
import { locks } from '../state/locks.ts';
import type { Context } from './context.ts';

export function noteChange(paths: Paths): void {
  if (!isRinging(uncommittedFile(paths).path)) ring(uncommittedFile(paths).path);
}

/**
 * Asks for a sweep soon. A member's command may run in a sandbox, where a sweeper would see no
 * sessions. So it only leaves the mark, for the member's next hook to act on.
 */
export function requestSweep({ home, actor }: Context): void {
  if (home.env.ROOMS_SWEEPER === 'off' && !isLocked(locks.sweeper(home))) return;
  if (!isRinging(sweepWantedFile(home).path)) ring(sweepWantedFile(home).path);
  if (actor.kind === 'owner' || actor.kind === 'outside') startSweeper(home);
}

/** Acts on the mark that a member's command left. Call it from outside the agent's sandbox. */
export function startSweeperIfWanted(home: Home): void {
  if (isRinging(sweepWantedFile(home).path)) startSweeper(home);
}

/** Starts the sweeper, detached and with no member's identity, unless one runs. */
export function startSweeper(home: Home): void {
  if (home.env.ROOMS_SWEEPER === 'off' || isLocked(locks.sweeper(home))) return;
  const words = ['sweep', '--background'];
  // A dashboard or an MCP server may have outlived its own Node or install.
  const [program, ...args] = roomsCommand().every(existsSync)
    ? roomsCommand(...words)
    : lastingCommand(copyRoot(home, SESSIONS), ...words);
  const env = { ...withoutIdentity(home.env), ...locationsOf(home) };
  // The change is saved either way, and the next command tries again.
  spawn(program, args, { env, cwd: '/', detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
