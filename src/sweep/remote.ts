import { setNotice } from '../snapshot/notices.ts';
import type { Duty } from './duty.ts';
import type { Hosting } from './hosting.ts';

export function remoteDuties(): Duty[] {
  let hosting: Hosting | undefined;
  const duty: Duty = {
    name: 'serving other machines',
    async run({ context: { home }, byHand }) {
      const isWanted = hosting !== undefined || home.config().transport !== undefined;
      if (!isWanted) setNotice(home, 'broker');
      if (byHand || !isWanted) return undefined;
      hosting ??= new (await import('./hosting.ts')).Hosting(home);
      return hosting.pass();
    },
    stop: async () => hosting?.stop(),
  };
  return [duty];
}
