import type { LoadFrontEnds } from '../src/remote/host/answers.ts';
import { LiveSnapshot } from '../src/snapshot/live.ts';
import { runDashboard } from '../tui/run.ts';
import { Store } from '../tui/state/store.ts';
import { guidance } from './guide.ts';
import { playDemo } from './play.ts';

/** The dashboard on the demo's rooms, with a line that labels it and says what to try. */
export function watchDemo(agentFlags: string[], loadFrontEnds: LoadFrontEnds): Promise<void> {
  process.stderr.write('Setting up a throwaway job and room…\n');
  return playDemo(agentFlags, loadFrontEnds, async (context) => {
    const live = await LiveSnapshot.open(context.home);
    const line = () => `Scripted demo. ${guidance(live.current)}`;
    const banner = new Store<string | undefined>(line());
    live.subscribe(() => banner.set(line()));
    await runDashboard(context, { banner }).finally(() => live.close());
  });
}
