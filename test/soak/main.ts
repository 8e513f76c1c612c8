// `npm run soak -- [--seed n] [--rooms n] [--workers n] [--items n] [--steps n] [--faults n]`
// `--workers` and `--items` are for each room, and `--steps` is the commits in an item.
import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { explain } from '../../src/base/errors.ts';
import { commandFor, FULL_SIZE, type Settings } from './settings.ts';
import { soak } from './soak.ts';

function settingsFromFlags(): Settings {
  const settings: Settings = { seed: randomInt(1_000_000), ...FULL_SIZE };
  const names = Object.keys(settings) as (keyof Settings)[];
  const options = Object.fromEntries(names.map((name) => [name, { type: 'string' as const }]));
  try {
    const { values } = parseArgs({ options });
    for (const name of names) {
      const least = name === 'seed' || name === 'faults' ? 0 : 1;
      const typed = values[name] ?? String(settings[name]);
      if (!/^\d{1,9}$/.test(typed) || Number(typed) < least) {
        throw new Error(`--${name} takes a whole number from ${least} up.`);
      }
      settings[name] = Number(typed);
    }
    return settings;
  } catch (error) {
    console.error(`${explain(error)}\nFor example: ${commandFor({ seed: 1, ...FULL_SIZE })}`);
    return process.exit(2);
  }
}

const interruption = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interruption.abort());

const { signal } = interruption;
const { violations, report } = await soak(settingsFromFlags(), { show: console.log, signal });
console.log(report);
process.exitCode = violations.length > 0 ? 1 : 0;
