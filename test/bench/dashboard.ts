// Measures a full-screen program on a real pty. It knows nothing of rooms, so it can time a rival.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { Terminal } from '../support/terminal.ts';
import { median } from './measure.ts';

export type Step = { key: string; shows: RegExp | string };

export type Program = {
  argv: string[];
  env: NodeJS.ProcessEnv;
  cwd?: string;
  /** Text that is on the screen only once the records are. */
  ready: RegExp | string;
  /** What to press after that, to reach the screen that is measured. */
  steps?: Step[];
  /** Two keys that move the selection and move it back. By default, down and up. */
  keys?: [string, string];
  columns?: number;
  rows?: number;
  background?: string;
};

/** Changes a record that is in sight, and gives the text that should then appear. */
export type Change = (round: number) => string;

const LIMIT_MS = 60_000;
const SETTLE_MS = 1500;

/** Milliseconds from starting the program to its first useful frame: the median of the runs. */
export async function firstFrame(program: Program, runs = 7): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await running(program, async () => times.push(performance.now() - start));
  }
  return median(times);
}

/** The CPU time up to the first useful frame, which other load on the machine hardly changes. */
export function firstFrameCpuMs(program: Program): Promise<number> {
  return running(program, async ({ pty }) => 1000 * cpuSecondsOf(String(pty.pid), psTime(pty.pid)));
}

/** Running `ps` takes long enough to count, so it is used only where there is no /proc. */
function psTime(pid: number): string {
  if (existsSync(`/proc/${pid}`)) return '';
  return execFileSync('ps', ['-o', 'time=', '-p', String(pid)], { encoding: 'utf8' }).trim();
}

/** Milliseconds from a key to the screen having changed, in text or in colour. */
export function keyToPaint(program: Program, presses = 60): Promise<number> {
  const [forth, back] = program.keys ?? ['\x1b[B', '\x1b[A'];
  return running(program, async (terminal) => {
    await sleep(SETTLE_MS);
    const times: number[] = [];
    for (let press = 0; press < presses; press++) {
      const before = looksOf(terminal);
      const start = performance.now();
      terminal.send(Math.floor(press / 5) % 2 === 0 ? forth : back);
      times.push((await painted(terminal, () => looksOf(terminal) !== before)) - start);
      await sleep(80);
    }
    return median(times);
  });
}

/** Milliseconds from a key to the screen that it opens, in a new process each time. */
export async function keyToScreen(program: Program, step: Step, runs = 7): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    await running(program, async (terminal) => {
      await sleep(SETTLE_MS);
      const start = performance.now();
      times.push((await take(terminal, step)) - start);
    });
  }
  return median(times);
}

function take(terminal: Terminal, { key, shows }: Step): Promise<number> {
  terminal.send(key);
  return painted(terminal, () => terminal.has(shows));
}

/** Milliseconds from a file being written to its new text being on the screen. */
export function fileChangeToScreen(program: Program, change: Change, rounds = 15): Promise<number> {
  return running(program, async (terminal) => {
    await sleep(SETTLE_MS);
    const times: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const start = performance.now();
      const text = change(round);
      times.push((await painted(terminal, () => terminal.has(text))) - start);
      await sleep(300);
    }
    return median(times);
  });
}

/** The share of one core, and the resident memory, of the program and its children left alone. */
export function idleCost(
  program: Program,
  seconds = 60,
): Promise<{ cpuPercent: number; memoryMb: number }> {
  return running(program, async ({ pty }) => {
    // V8 tidies its heap some seconds after start-up, which is no part of being idle.
    await sleep(12_000);
    const before = usageOf(pty.pid);
    await sleep(seconds * 1000);
    const after = usageOf(pty.pid);
    return {
      cpuPercent: (100 * (after.cpuSeconds - before.cpuSeconds)) / seconds,
      memoryMb: after.memoryMb,
    };
  });
}

/** Resident megabytes after each tenth of a long run of frames. A leak shows as a slope. */
export function memoryOverFrames(program: Program, frames = 20_000): Promise<number[]> {
  const [forth, back] = program.keys ?? ['\x1b[B', '\x1b[A'];
  return running(program, async (terminal) => {
    const samples: number[] = [];
    for (let frame = 0; frame < frames; frame++) {
      terminal.output = '';
      terminal.send(Math.floor(frame / 10) % 2 === 0 ? forth : back);
      // Two keys that arrive together may cancel out and paint nothing.
      await painted(terminal, () => terminal.output !== '', 2000).catch(() => {});
      if ((frame + 1) % (frames / 10) === 0) samples.push(usageOf(terminal.pty.pid).memoryMb);
    }
    return samples;
  });
}

async function running<Result>(
  { argv, ready, steps = [], ...options }: Program,
  measure: (terminal: Terminal) => Promise<Result>,
): Promise<Result> {
  const terminal = new Terminal(argv, options);
  try {
    await painted(terminal, () => terminal.has(ready));
    for (const step of steps) await take(terminal, step);
    return await measure(terminal);
  } finally {
    await terminal.close();
  }
}

/** The time at which the screen came to be so. It is checked on each write, never polled. */
function painted(terminal: Terminal, isSo: () => boolean, limitMs = LIMIT_MS): Promise<number> {
  return new Promise((resolve, reject) => {
    const limit = setTimeout(() => {
      listener.dispose();
      reject(new Error(`Gave up on:\n${terminal.screen}`));
    }, limitMs);
    const listener = terminal.emulator.onWriteParsed(() => {
      const at = performance.now();
      if (!isSo()) return;
      listener.dispose();
      clearTimeout(limit);
      resolve(at);
    });
  });
}

function looksOf({ emulator, screen }: Terminal): string {
  const { active } = emulator.buffer;
  const cell = active.getNullCell();
  let looks = screen;
  for (let y = 0; y < emulator.rows; y++) {
    const row = active.getLine(active.baseY + y);
    for (let x = 0; x < emulator.cols; x += 4) {
      row?.getCell(x, cell);
      looks += `${cell.getBgColor()}${cell.isInverse()}`;
    }
  }
  return looks;
}

/** A process and all below it. */
function usageOf(root: number): { cpuSeconds: number; memoryMb: number } {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss=,time='], { encoding: 'utf8' })
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/));
  const family = new Set([String(root)]);
  for (const pid of family)
    for (const [child = '', parent] of rows) if (parent === pid) family.add(child);
  const members = rows.filter(([pid = '']) => family.has(pid));
  return {
    cpuSeconds: members.reduce(
      (sum, [pid = '', , , time = '']) => sum + cpuSecondsOf(pid, time),
      0,
    ),
    memoryMb: members.reduce((sum, [, , rss]) => sum + Number(rss) / 1024, 0),
  };
}

/** Linux's `ps` counts whole seconds, so /proc is read there, with ended children included. */
function cpuSecondsOf(pid: string, time: string): number {
  const stat = `/proc/${pid}/stat`;
  if (!existsSync(stat)) return time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0);
  const fields = readFileSync(stat, 'utf8')
    .replace(/^.*\) /s, '')
    .split(' ');
  return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0) / 100;
}
