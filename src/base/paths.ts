import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export type Paths = {
  /** The records: `$CLAUDE_ROOMS_HOME`. */
  root: string;
  /** Cursors, bells, locks and scratch, never committed: `$CLAUDE_ROOMS_STATE`. */
  state: string;
  /** `$CLAUDE_ROOMS_CONFIG`. */
  configFile: string;
  /** The user's own home folder. */
  user: string;
};

export function pathsFrom(env: NodeJS.ProcessEnv): Paths {
  const user = env.HOME || homedir();
  const located = (setting: string | undefined, fallback: string) =>
    setting ? expandHome(setting, user) : fallback;
  const root = located(env.CLAUDE_ROOMS_HOME, join(user, 'rooms'));
  return {
    root,
    state: located(env.CLAUDE_ROOMS_STATE, join(root, '.state')),
    configFile: located(env.CLAUDE_ROOMS_CONFIG, join(user, '.config/claude-rooms/config.json')),
    user,
  };
}

/** An absolute path, with a leading `~` expanded as a shell would have. */
export function expandHome(path: string, user: string, from = '.'): string {
  return resolve(
    from,
    path.replace(/^~(?=$|\/)/, () => user),
  );
}

/** The reverse, for a path that the owner reads or edits. */
export function withTilde(path: string, user: string): string {
  return path.startsWith(`${user}/`) ? `~${path.slice(user.length)}` : path;
}
