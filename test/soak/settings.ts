export type Settings = {
  seed: number;
  rooms: number;
  /** How many workers a room has at once. */
  workers: number;
  /** Items in a room. Those past the number of workers queue, or depend on earlier ones. */
  items: number;
  /** Commits in an item. */
  steps: number;
  faults: number;
};

export const FULL_SIZE: Omit<Settings, 'seed'> = {
  rooms: 5,
  workers: 4,
  items: 6,
  steps: 2,
  faults: 184,
};

export function commandFor(settings: Settings): string {
  const flags = Object.entries(settings).map(([name, value]) => `--${name} ${value}`);
  return `npm run soak -- ${flags.join(' ')}`;
}
