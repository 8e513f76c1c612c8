// The variables that make a worktree's commands use that worktree. The owner's shell may point at
// the main checkout, and a gate that ran its code would pass broken work.
import { existsSync, statSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { variablesFor } from '../agents/registry.ts';
import { realPath } from '../base/files.ts';
import { installRoot } from '../base/install.ts';
import type { Workspace } from './layout.ts';
import { mainCheckout } from './ownership.ts';
import { portBaseOf } from './ports.ts';
import { editableFolders, isVirtualenv, pythonPrefixes } from './python.ts';

/** These say where rooms, an agent or the user keeps their own files, wherever that is. */
const NOT_THE_CODE = /^(ROOMS_|CLAUDE_|XDG_|HOME$|TMPDIR$|TMUX_)/;
const AGENTS_FOLDERS = variablesFor('configFolder', 'tmpdir');
/** An absolute path, alone or within a list, a URL or some options. */
const ABSOLUTE_PATH = /(?<![\w.~-])\/[^/:;,\s"'=][^:;,\s"'=]*/g;
const PATH_TO_THE_END = /(?<![\w.~-])\/[^/].*/;

/** Gives the worktree's own version of a path in the main checkout, and any other path unchanged. */
type Relocate = (path: string) => string;

/** What to lay over `workspace.env`. An undefined value removes its variable. */
export async function worktreeVariables(
  { paths, repo, env }: Pick<Workspace, 'paths' | 'repo' | 'env'>,
  worktree: string,
): Promise<NodeJS.ProcessEnv> {
  const relocate = relocator(mainCheckout(repo), worktree, paths.user);
  const moved = Object.entries(env).flatMap(([name, value = '']) => {
    const stays = NOT_THE_CODE.test(name) || AGENTS_FOLDERS.includes(name);
    const next = stays ? value : withPathsRelocated(value, relocate);
    return next === value ? [] : [[name, next]];
  });
  const changes: NodeJS.ProcessEnv = Object.fromEntries(moved);
  return {
    ...changes,
    ...pythonVariables(env, { ...env, ...changes }, { worktree, relocate, user: paths.user }),
    ROOMS_PORT_BASE: String(await portBaseOf(paths, worktree)),
  };
}

function relocator(checkout: string, worktree: string, user: string): Relocate {
  const isIn = (path: string, folder: string) => `${path}/`.startsWith(`${folder}/`);
  // In a repo of dotfiles, everything that the user has is in the checkout.
  if (isIn(realPath(user), checkout)) return (path) => path;
  const staying = [worktree, join(installRoot, 'plugin')];
  return (path) => {
    const real = isIn(path, checkout) || !existsSync(path) ? path : realPath(path);
    if (!isIn(real, checkout) || staying.some((folder) => isIn(real, folder))) return path;
    const own = worktree + real.slice(checkout.length);
    // A file that is not in git, such as a key or a certificate, is no code to test.
    const isOnlyCopy = existsSync(real) && statSync(real).isFile() && !existsSync(own);
    return isOnlyCopy ? path : own;
  };
}

/** Each entry of a list is first tried whole, since a path may hold spaces. */
function withPathsRelocated(value: string, relocate: Relocate): string {
  const relocated = (entry: string) => {
    const whole = entry.replace(PATH_TO_THE_END, relocate);
    return whole === entry ? entry.replace(ABSOLUTE_PATH, relocate) : whole;
  };
  return value.split(delimiter).map(relocated).join(delimiter);
}

/**
 * The worktree's own `.venv` is activated. A virtualenv that imports the main checkout is left, and
 * any such install is also shadowed, since the machine's own Python cannot be left.
 */
function pythonVariables(
  before: NodeJS.ProcessEnv,
  env: NodeJS.ProcessEnv,
  { worktree, relocate, user }: { worktree: string; relocate: Relocate; user: string },
): NodeJS.ProcessEnv {
  const listIn = (value = '') => value.split(delimiter).filter(Boolean);
  const shadowsOf = (prefix: string) =>
    editableFolders(prefix).flatMap((path) => (relocate(path) === path ? [] : relocate(path)));
  const leadsBack = (prefix: string) => isVirtualenv(prefix) && shadowsOf(prefix).length > 0;
  const path = listIn(env.PATH).filter((folder) => !leadsBack(dirname(folder)));
  const own = join(worktree, '.venv');
  if (isVirtualenv(own)) {
    return { VIRTUAL_ENV: own, PATH: [join(own, 'bin'), ...path].join(delimiter) };
  }
  const active = env.VIRTUAL_ENV;
  const isLeft = active && (active !== before.VIRTUAL_ENV || leadsBack(active));
  const shadows = [...new Set(pythonPrefixes(listIn(before.PATH), user).flatMap(shadowsOf))];
  return {
    ...(isLeft && { VIRTUAL_ENV: isVirtualenv(active) && !leadsBack(active) ? active : undefined }),
    ...(shadows.length > 0 && {
      PATH: path.join(delimiter),
      PYTHONPATH: [...shadows, ...listIn(env.PYTHONPATH)].join(delimiter),
    }),
  };
}
