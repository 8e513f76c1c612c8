import test from 'ava';
import { soak } from './soak.ts';

/** Twenty agents, and every card of the deck of faults once. */
const SHORT_RUN = { seed: 1, rooms: 5, workers: 3, items: 3, steps: 1, faults: 19 };

test('five rooms finish under faults, and nothing acknowledged is lost', async (t) => {
  // The soak ends a standstill itself, and says more about it than a timeout would.
  t.timeout(600_000);
  const { violations, report } = await soak(SHORT_RUN);
  t.log(report);
  t.deepEqual(violations, []);
});
