import { setTimeout as sleep } from 'node:timers/promises';

/** Waits for a condition and gives its value. The limit is generous: it only ends a hang. */
export async function until<Value>(
  what: string | (() => string),
  condition: () => Value | Promise<Value>,
  limitMs = 60_000,
): Promise<NonNullable<Value>> {
  const deadline = Date.now() + limitMs;
  for (let pause = 10; Date.now() < deadline; pause = Math.min(pause * 1.5, 250)) {
    const value = await condition();
    if (value) return value;
    await sleep(pause);
  }
  throw new Error(`Gave up waiting for ${typeof what === 'string' ? what : what()}`);
}
