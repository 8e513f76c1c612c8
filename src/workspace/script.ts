// Runs a team file's shell command, bounded in time and memory, so that nothing outlives it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { printable } from '../base/text.ts';
import { startWatchdog } from './watchdog.ts';

export type ScriptOptions = {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Time that the machine spends asleep does not count. */
  timeoutMs?: number;
  signal?: AbortSignal;
  /** A very long line is cut short. */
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
  timedOut: boolean;
  /** Whether the machine slept while it ran, which breaks its connections and its own time limits. */
  slept: boolean;
};

const TAIL_LINES = 60;
/** Leaves room for the rest of a message within what a hook may hand to an agent. */
const TAIL_CHARACTERS = 8000;
const DRAIN_MS = 500;
const TICK_MS = 250;
/** A longer gap between two ticks is sleep, and not a busy machine. */
const SLEEP_MS = 30_000;

/** These would point the script at the caller's tmux pane or git checkout. */
const CALLER_IDENTITY = /^(TMUX|TMUX_PANE|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR))$/;

export async function runScript(command: string, options: ScriptOptions): Promise<ScriptResult> {
  const { cwd, timeoutMs, signal, onLine } = options;
  const env = Object.entries(options.env).filter(([name]) => !CALLER_IDENTITY.test(name));
  const watchdog = await startWatchdog();
  const child = spawn('/bin/sh', ['-c', 'exec sh -c "$1" 2>&1', 'sh', command], {
    cwd,
    env: { ...Object.fromEntries(env), ...watchdog.mark },
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  if (child.pid) watchdog.watchGroup(child.pid);
  const finishReading = readOutput(child.stdout, onLine);

  let cutShort: string | undefined;
  const stop = (why: string) => {
    cutShort ??= why;
    child.kill('SIGKILL');
  };
  const interrupt = () => stop('was interrupted');
  const timeOut = `timed out after ${Number(timeoutMs) / 1000} s`;
  const clock = awakeClock(timeoutMs, () => stop(timeOut));
  signal?.addEventListener('abort', interrupt);
  if (signal?.aborted) interrupt();

  await once(child, 'exit').finally(() => {
    clock.stop();
    signal?.removeEventListener('abort', interrupt);
    return watchdog.killAll();
  });
  const { exitCode: code, signalCode: killedBy } = child;
  const exitCode = cutShort ? undefined : (code ?? undefined);
  return {
    ok: exitCode === 0,
    exitCode,
    ending: cutShort ?? (killedBy ? `was killed by ${killedBy}` : `exited with ${code}`),
    tail: await finishReading(),
    timedOut: cutShort === timeOut,
    slept: clock.hasSlept(),
  };
}

/** Counts ticks, because one long timer also runs while a Mac sleeps, and fires as it wakes. */
function awakeClock(limitMs: number | undefined, onLimit: () => void) {
  let awakeMs = 0;
  let lastTick = Date.now();
  let slept = false;
  const look = () => {
    slept ||= Date.now() - lastTick > SLEEP_MS;
    lastTick = Date.now();
  };
  const timer = setInterval(() => {
    look();
    awakeMs += TICK_MS;
    if (limitMs && awakeMs >= limitMs) onLimit();
  }, TICK_MS);
  return {
    hasSlept: () => slept,
    stop() {
      look();
      clearInterval(timer);
    },
  };
}

/** Passes on each line, and keeps only the end. The result waits for the rest and gives the tail. */
function readOutput(stream: Readable, onLine: ScriptOptions['onLine']): () => Promise<string> {
  let output = '';
  let partial = '';
  stream.setEncoding('utf8').on('data', (chunk: string) => {
    const text = output.endsWith('\r') ? chunk.replace(/^\n/, '') : chunk;
    output = (output + chunk).slice(-TAIL_CHARACTERS * 4);
    if (!onLine) return;
    const lines = (partial + text).split(/\r\n?|\n/).map((line) => line.slice(0, TAIL_CHARACTERS));
    partial = lines.pop() ?? '';
    for (const line of lines) onLine(line);
  });
  return async () => {
    // A daemon that the watchdog could not find may keep the pipe open for ever.
    const timer = setTimeout(() => stream.destroy(), DRAIN_MS);
    if (!stream.closed) await once(stream, 'close');
    clearTimeout(timer);
    if (partial) onLine?.(partial);
    return tailOf(output);
  };
}

function tailOf(output: string): string {
  const lines = printable(output.replace(/\r\n?/g, '\n')).trimEnd().split('\n');
  return lines.slice(-TAIL_LINES).join('\n').slice(-TAIL_CHARACTERS);
}

export function lastLine(output: string): string {
  return output.trimEnd().split('\n').at(-1) ?? '';
}
