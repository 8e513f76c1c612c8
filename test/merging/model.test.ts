// A short run of `npm run model`. The first release's revert loses work on the first two seeds.
import test from 'ava';
import { describe, play } from './model/run.ts';

const RUNS = [
  { what: 'landing by squash', seed: 3, steps: 25 },
  { what: 'landing by merge', seed: 12, steps: 20 },
  { what: 'two rooms share a repo, and undo', seed: 1, steps: 22 },
];

// One at a time, since a kill takes over this process's `spawn` and file writes.
for (const { what, seed, steps } of RUNS) {
  test.serial(`random steps lose nobody's work when ${what}`, async (t) => {
    const played = await play(seed, { steps });
    t.is(played.fault, undefined, describe(seed, played));
    t.is(played.story.length, steps);
  });
}
