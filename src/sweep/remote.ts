import type { LoadFrontEnds } from '../remote/host/answers.ts';
import { setNotice } from '../snapshot/notices.ts';
import type { HomeDuty } from './duty.ts';
import type { Hosting } from './hosting.ts';

export function remoteDuty(loadFrontEnds: LoadFrontEnds): HomeDuty {
  let hosting: Hosting | undefined;
  return {
    name: 'serving other machines',
    async run({ context: { home }, byHand }) {
      const isWanted = hosting !== undefined || home.config().transport !== undefined;
      if (!isWanted) setNotice(home, 'broker');
      if (byHand || !isWanted) return undefined;
      hosting ??= new (await import('./hosting.ts')).Hosting(home, loadFrontEnds);
      return hosting.pass();
    },
    stop: async () => hosting?.stop(),
  };
}
