// `npm run model -- [--seed n] [--steps n] [--keep]`. Each 40 steps take the next seed and a new repo.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { describe, play, STEPS_PER_SEED } from './run.ts';

const { values } = parseArgs({
  options: {
    seed: { type: 'string', default: String(randomInt(1_000_000)) },
    steps: { type: 'string', default: '1000' },
    keep: { type: 'boolean', default: false },
  },
});
if (![values.seed, values.steps].every((typed) => /^\d{1,9}$/.test(typed))) {
  console.error('--seed and --steps take whole numbers: npm run model -- --seed 1 --steps 1000');
  process.exit(2);
}

const first = Number(values.seed);
const seeds = Math.ceil(Number(values.steps) / STEPS_PER_SEED);
const started = performance.now();
const totals = { steps: 0, kills: 0, faults: 0 };
for (let seed = first; seed < first + seeds; seed++) {
  const played = await play(seed, { keep: values.keep });
  totals.steps += played.story.length;
  totals.kills += played.story.filter((told) => told.includes('killed')).length;
  if (played.fault) totals.faults++;
  console.log(played.fault || values.keep ? describe(seed, played) : `Seed ${seed}: no fault`);
}
const seconds = Math.round((performance.now() - started) / 1000);
const { steps, kills, faults } = totals;
console.log(`${steps} steps from seed ${first}, ${kills} kills, ${faults} faults, ${seconds} s`);
process.exitCode = faults > 0 ? 1 : 0;
