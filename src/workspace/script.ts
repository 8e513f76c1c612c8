// Runs a team file's shell command so that nothing it starts can outlive it.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { printable } from '../base/text.ts';

export type ScriptOptions = {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutMs?: number;
  signal?: AbortSignal;
  onLine?(line: string): void;
};

export type ScriptResult = {
  ok: boolean;
  /** Absent when it was killed or cut short. */
  exitCode?: number;
  /** How it ended, as a phrase such as `exited with 1`. */
  ending: string;
  /** The last lines of its output. */
  tail: string;
};

const TAIL_LINES = 60;
/** Leaves room for the rest of a message within what a hook may hand to an agent. */
const TAIL_CHARACTERS = 8000;
const DRAIN_MS = 500;

/** These would point the script at the caller's tmux pane or git checkout. */
const CALLER_IDENTITY = /^(TMUX|TMUX_PANE|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR))$/;

/** Descriptor 3 closes when rooms dies, even by SIGKILL, and the watchdog then ends the group. */
const WITH_WATCHDOG = '(read -r _ <&3; kill -9 0) >/dev/null 2>&1 & exec sh -c "$1" 2>&1 3<&-';

export function runScript(command: string, options: ScriptOptions): Promise<ScriptResult> {
  const { cwd, timeoutMs, signal, onLine } = options;
  const env = Object.entries(options.env).filter(([name]) => !CALLER_IDENTITY.test(name));
  const child = spawn('/bin/sh', ['-c', WITH_WATCHDOG, 'sh', command], {
    cwd,
    env: Object.fromEntries(env),
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const stdout = child.stdout as Readable;
  let output = '';
  let cutShort: string | undefined;

  stdout.setEncoding('utf8').on('data', (text: string) => {
    output = (output + text).slice(-TAIL_CHARACTERS * 4);
  });
  if (onLine) createInterface({ input: stdout, crlfDelay: Infinity }).on('line', onLine);
  const stop = (why: string) => {
    cutShort ??= why;
    killGroup(child.pid);
  };
  const interrupt = () => stop('was interrupted');
  const timer = timeoutMs && setTimeout(stop, timeoutMs, `timed out after ${timeoutMs / 1000} s`);
  signal?.addEventListener('abort', interrupt);
  if (signal?.aborted) interrupt();

  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('exit', () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', interrupt);
      killGroup(child.pid);
      // A daemon that left the group may keep the pipe open for ever.
      setTimeout(() => stdout.destroy(), DRAIN_MS).unref();
    });
    child.on('close', (code, killedBy) => {
      const ending = cutShort ?? (killedBy ? `was killed by ${killedBy}` : `exited with ${code}`);
      const exitCode = cutShort ? undefined : (code ?? undefined);
      resolve({ ok: exitCode === 0, exitCode, ending, tail: tailOf(output) });
    });
  });
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader) process.kill(-leader, 'SIGKILL');
  } catch {
    // Everything in it has ended already.
  }
}

function tailOf(output: string): string {
  const lines = printable(output.replace(/\r\n?/g, '\n')).trimEnd().split('\n');
  return lines.slice(-TAIL_LINES).join('\n').slice(-TAIL_CHARACTERS);
}

export function lastLine(output: string): string {
  return output.trimEnd().split('\n').at(-1) ?? '';
}
