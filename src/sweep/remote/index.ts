import type { Duty } from '../duty.ts';
import type { Hosting } from './hosting.ts';

export function remoteDuties(): Duty[] {
  let hosting: Hosting | undefined;
  const duty: Duty = {
    name: 'serving other machines',
    async run({ context: { home }, byHand }) {
      if (byHand || !(hosting || home.config().transport)) return undefined;
      hosting ??= new (await import('./hosting.ts')).Hosting(home);
      return hosting.pass();
    },
    stop: async () => hosting?.stop(),
  };
  return [duty];
}
