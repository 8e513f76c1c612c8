// Runs another program on the terminal. A child that merely inherited it would lose keys to this
// process, which never quite stops reading, so the child gets a pty of its own and keys are relayed.
import { spawnSync } from 'node:child_process';
import { stdin, stdout } from 'node:process';
import { requireUnbundled } from '../../src/base/install.ts';

export type Program = { argv: readonly string[]; env: NodeJS.ProcessEnv; cwd?: string };

/** `lastOutput` is the end of what it printed, where that could be seen. */
export type ProgramExit = { code: number; lastOutput: string };

type Pty = {
  onData(listener: (data: Buffer) => void): void;
  onExit(listener: (exit: { exitCode: number }) => void): void;
  write(data: Buffer): void;
  resize(columns: number, rows: number): void;
  kill(signal: string): void;
};

/** The signal ends the program early. */
export async function runOnTerminal(program: Program, signal: AbortSignal): Promise<ProgramExit> {
  const pty = spawnInPty(program);
  if (!pty) return runBlocking(program);

  let lastOutput = '';
  const relay = (keys: Buffer) => pty.write(keys);
  const resize = () => pty.resize(stdout.columns, stdout.rows);
  // On SIGTERM, unlike SIGHUP, tmux and editors put the terminal back before they go.
  const stop = () => pty.kill('SIGTERM');
  pty.onData((data) => {
    lastOutput = (lastOutput + data.subarray(-500).toString()).slice(-500);
    stdout.write(data);
  });
  stdin.setRawMode(true).on('data', relay).resume();
  stopRewritingOutput();
  stdout.on('resize', resize);
  signal.addEventListener('abort', stop);

  const { exitCode } = await new Promise<{ exitCode: number }>((resolve) => pty.onExit(resolve));
  signal.removeEventListener('abort', stop);
  stdout.off('resize', resize);
  stdin.off('data', relay).pause().setRawMode(false);
  return { code: exitCode, lastOutput };
}

/**
 * Node's raw mode still turns each line feed into a new line, and tmux uses a bare one to go down
 * within a column. Leaving raw mode undoes this too.
 */
function stopRewritingOutput(): void {
  spawnSync('stty', ['-opost'], { stdio: [stdout.fd, 'ignore', 'ignore'] });
}

/** node-pty is optional, and may be missing or fail to start on this platform. */
function spawnInPty({ argv: [file = '', ...args], env, cwd }: Program): Pty | undefined {
  try {
    const { spawn } = requireUnbundled<{ spawn(...all: unknown[]): Pty }>('node-pty');
    return spawn(file, args, { env, cwd, cols: stdout.columns, rows: stdout.rows, encoding: null });
  } catch {
    return undefined;
  }
}

function runBlocking({ argv: [file = '', ...args], env, cwd }: Program): ProgramExit {
  const { status, error } = spawnSync(file, args, { env, cwd, stdio: 'inherit' });
  return { code: status ?? 1, lastOutput: error?.message ?? '' };
}
