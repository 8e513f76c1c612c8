import { spawn } from 'node:child_process';
import { errorCode, RoomsError } from './errors.ts';

export type RunOptions = {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
  timeoutMs?: number;
  /** In a process group of its own, so that it finishes even when ours is killed. */
  detached?: boolean;
};

export type RunResult = { ok: boolean; code: number | null; stdout: string; stderr: string };

/** Runs a program with no shell. Only a failure to start rejects; an exit code is a result. */
export function run(
  program: string,
  args: readonly string[],
  { cwd, env, input, timeoutMs, detached }: RunOptions = {},
): Promise<RunResult> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, {
      cwd,
      env,
      detached,
      timeout: timeoutMs,
      killSignal: 'SIGKILL',
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text: string) => {
        output[name] += text;
      });
    }
    const finish = (code: number | null) => resolve({ ok: code === 0, code, ...output });
    child.on('close', finish);
    // A killed program's children may hold its pipes open for ever.
    child.on('exit', (code, signal) => {
      if (child.killed && detached && child.pid) killGroup(child.pid);
      if (signal) finish(code);
    });
    child.on('error', (error) => {
      const missing = `${program} was not found. Install it, or put it on your PATH.`;
      reject(errorCode(error) === 'ENOENT' ? new RoomsError(missing) : error);
    });
    // The program may exit without reading its input.
    child.stdin.on('error', () => {}).end(input);
  });
}

/** Ends what a program that took too long had started, such as git's ssh. */
function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // It had started nothing.
  }
}
