import test from 'ava';
import { soak } from './soak.ts';

/** Few agents, but every card of the deck of faults once. */
const SHORT_RUN = { seed: 1, rooms: 3, workers: 2, items: 2, steps: 1, faults: 23 };

test('rooms finish under faults, and nothing acknowledged is lost', async (t) => {
  // The soak ends a standstill itself, and says more about it than a timeout would.
  t.timeout(600_000);
  const { violations, report } = await soak(SHORT_RUN);
  t.log(report);
  t.deepEqual(violations, []);
});
