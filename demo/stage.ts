// The demo's throwaway world: its own HOME, repos and tmux server, all under one folder.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { realPath, writeAtomically } from '../src/base/files.ts';
import { git } from '../src/base/git.ts';
import { roomsCommand } from '../src/base/install.ts';
import { pathsFrom } from '../src/base/paths.ts';
import { quote } from '../tmux/script.ts';
import { tmuxArgv } from '../tmux/server.ts';
import { localTarget } from '../tmux/target.ts';

const SOCKET = 'demo';

/** What a terminal needs. Nothing else is passed on, so no setting or key of the user's applies. */
const KEPT_VARIABLES =
  /^(TERM|TERMINFO.*|COLORTERM|COLORFGBG|NO_COLOR|LANG|LC_.*|TZ|EDITOR|VISUAL)$/;

const GIT_CONFIG = '[user]\n\tname = Scripted agent\n\temail = demo@example.com\n';

export type Stage = {
  root: string;
  env: NodeJS.ProcessEnv;
  /** Ends every session and removes the folder. */
  remove(): Promise<void>;
};

export function buildStage(outside: NodeJS.ProcessEnv, agentFlags: string[]): Stage {
  const root = realPath(mkdtempSync(join(tmpdir(), 'rooms-demo-')));
  const env = {
    ...Object.fromEntries(Object.entries(outside).filter(([name]) => KEPT_VARIABLES.test(name))),
    PATH: [dirname(process.execPath), outside.PATH].join(delimiter),
    HOME: root,
    TMPDIR: root,
    TMUX_TMPDIR: root,
    SHELL: '/bin/sh',
    // Where the bundle is, when the package's own folder is read-only.
    XDG_CACHE_HOME: outside.XDG_CACHE_HOME || join(pathsFrom(outside).user, '.cache'),
    GIT_CONFIG_NOSYSTEM: '1',
    CLAUDE_ROOMS_CLAUDE: join(root, 'scripted-agent'),
    ROOMS_TMUX_SOCKET: SOCKET,
    // Any free port, since the user's own page may have the usual one.
    ROOMS_PORT: '0',
    // The demo sweeps for itself, so that no sweeper outlives it.
    ROOMS_SWEEPER: 'off',
  };
  const remove = watchOver(root, env);
  const agent = roomsCommand('demo', ...agentFlags, '--agent', '--')
    .map(quote)
    .join(' ');
  writeAtomically(env.CLAUDE_ROOMS_CLAUDE, `#!/bin/sh\nexec ${agent} "$@"\n`, { mode: 0o755 });
  writeAtomically(join(root, '.gitconfig'), GIT_CONFIG, { durable: false });
  // The repos' scripts are CommonJS, whatever a package.json further up may say.
  writeAtomically(join(root, 'package.json'), '{}\n', { durable: false });
  return { root, env, remove };
}

export async function makeRepo(
  { root, env }: Stage,
  name: string,
  files: Record<string, string>,
): Promise<string> {
  const repo = join(root, 'code', name);
  for (const [file, text] of Object.entries(files)) {
    writeAtomically(join(repo, file), text, { durable: false });
  }
  await git(repo, ['init', '--initial-branch=main'], { env });
  await git(repo, ['add', '--all'], { env });
  await git(repo, ['commit', '-m', 'Start'], { env });
  return repo;
}

/**
 * A shell that tidies up once its input closes, which happens however this process ends.
 * It removes the folder twice, since an agent's last hook may still write to it.
 */
function watchOver(root: string, env: NodeJS.ProcessEnv): () => Promise<void> {
  const remove = `rm -rf ${quote(root)}`;
  const endSessions = tmuxArgv({ target: localTarget(env), socket: SOCKET }, [['kill-server']]);
  const script = `read _; ${endSessions.map(quote).join(' ')}; ${remove}; sleep 1; ${remove}`;
  const janitor = spawn('sh', ['-c', script], {
    env,
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const ended = once(janitor, 'exit');
  return async () => {
    janitor.stdin.end();
    await ended;
  };
}
