// A short run of `npm run model`. The first release's revert loses work on both seeds.
import test from 'ava';
import { describe, play, STEPS_PER_SEED } from './model/run.ts';

// One at a time, since a kill takes over this process's `spawn` and file writes.
for (const [seed, how] of [
  [3, 'squash'],
  [4, 'merge'],
] as const) {
  test.serial(`random steps lose nobody's work when landing by ${how}`, async (t) => {
    const played = await play(seed);
    t.is(played.fault, undefined, describe(seed, played));
    t.is(played.story.length, STEPS_PER_SEED);
  });
}
