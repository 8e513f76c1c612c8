import type { ExecutionContext } from 'ava';

export function percentile(values: number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * share))] ?? Number.NaN;
}

export const median = (values: number[]) => percentile(values, 0.5);

/** How many milliseconds some work takes. */
export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Lends the test support a `t` whose teardowns run when the work ends. */
export async function outsideAva<Result>(work: (t: ExecutionContext) => Promise<Result>) {
  const teardowns: (() => unknown)[] = [];
  const t = { teardown: (step: () => unknown) => teardowns.unshift(step) };
  try {
    return await work(t as unknown as ExecutionContext);
  } finally {
    for (const step of teardowns) await step();
  }
}
