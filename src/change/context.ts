import type { Home } from '../record/home.ts';
import type { Actor } from './actor.ts';

/** What every action is given. A front end makes one per request. */
export type Context = {
  home: Home;
  actor: Actor;
  /** The caller's working directory. */
  cwd: string;
  now(): Date;
  /** Shows a line of slow work as it happens. */
  progress(line: string): void;
  /** The caller's id for this request. A repeat gets the first result and changes nothing. */
  requestId?: string;
  /** The standard input of a caller on another machine. */
  stdin?: string;
};

export function contextFor(home: Home, actor: Actor, options: Partial<Context> = {}): Context {
  return {
    home,
    actor,
    cwd: options.cwd ?? currentFolder(home),
    now: () => new Date(),
    progress: () => {},
    ...options,
  };
}

/** A pruned worktree can take the caller's working directory with it. */
function currentFolder(home: Home): string {
  try {
    return process.cwd();
  } catch {
    return home.user;
  }
}
