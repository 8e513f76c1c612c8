import { spawn } from 'node:child_process';

export type Reply = { code: number; stdout: string; stderr: string };
export type RunOptions = { input?: string; timeoutMs?: number };
export type Command = { argv: string[]; env: NodeJS.ProcessEnv };

/** A place where programs run: this machine, a host over ssh, a container. */
export type Target = {
  name: string;
  /**
   * Runs a program there with no shell. Any exit code is a reply, and a missing program is 127.
   * Rejects with `NoAnswer` when the place itself cannot be reached.
   */
  run(argv: readonly string[], options?: RunOptions): Promise<Reply>;
  /** The command to run on this machine that hands its terminal to a program there. */
  interactive(argv: readonly string[]): Command | Promise<Command>;
};

/** The target could not be reached, so a session on it may still be running. */
export class NoAnswer extends Error {
  override readonly name = 'NoAnswer';
}

/** The caller may not use the tmux socket, as in a sandbox. */
export class SocketDenied extends NoAnswer {}

/** The target answered, and the answer was a failure. The message is one line. */
export class TmuxError extends Error {
  override readonly name = 'TmuxError';
}

export const NOT_FOUND = 127;
const DEFAULT_TIMEOUT_MS = 15_000;

export function localTarget(env: NodeJS.ProcessEnv): Target {
  return {
    name: 'local',
    run: (argv, options) => runHere({ argv: [...argv], env }, options),
    interactive: (argv) => ({ argv: [...argv], env }),
  };
}

/** Runs a program on this machine. Other targets use it to run their own client. */
export function runHere(
  { argv: [program = '', ...args], env }: Command,
  { input, timeoutMs = DEFAULT_TIMEOUT_MS }: RunOptions = {},
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    // A tmux server keeps the folder it was started in, which may be a worktree that goes away.
    const child = spawn(program, args, { env, cwd: '/' });
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      for (const stream of child.stdio) stream?.destroy();
      reject(new NoAnswer(`${program} did not answer in ${timeoutMs / 1000} seconds`));
    }, timeoutMs);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        output[name] += text;
      });
    }
    child.on('error', (error: NodeJS.ErrnoException) => {
      clearTimeout(timer);
      if (error.code !== 'ENOENT') reject(new NoAnswer(`${program} cannot run (${error.code})`));
      else resolve({ code: NOT_FOUND, stdout: '', stderr: `${program}: not found` });
    });
    child.on('close', (code) => {
      clearTimeout(timer);
      resolve({ code: code ?? 1, ...output });
    });
    child.stdin.on('error', () => {}).end(input);
  });
}
