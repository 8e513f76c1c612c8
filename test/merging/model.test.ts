// A short run of `npm run model`. The first release's revert loses work on both seeds.
import test from 'ava';
import { describe, play } from './model/run.ts';

const RUNS = [
  { how: 'squash', seed: 3, steps: 25 },
  { how: 'merge', seed: 12, steps: 20 },
];

// One at a time, since a kill takes over this process's `spawn` and file writes.
for (const { how, seed, steps } of RUNS) {
  test.serial(`random steps lose nobody's work when landing by ${how}`, async (t) => {
    const played = await play(seed, { steps });
    t.is(played.fault, undefined, describe(seed, played));
    t.is(played.story.length, steps);
  });
}
