import { stderr } from 'node:process';
import { setImmediate } from 'node:timers/promises';
import { render } from 'ink';
import { printable } from '../src/base/text.ts';
import { requestSweep } from '../src/change/sweep-request.ts';
import { reviveSweeper } from '../src/sweep/revive.ts';
import { watchPresence } from './absence.ts';
import { attempt } from './actions/binding.ts';
import { suspend } from './actions/hand-over.ts';
import { applyOwnKeys } from './actions/rebind.ts';
import { routeInput } from './actions/route.ts';
import { ACTION_TABLE } from './actions/table.ts';
import { startAlerts } from './alerts.ts';
import { App } from './components/app.tsx';
import { createDashboard, type Dashboard, type DashboardHost } from './dashboard.ts';
import type { Lifetime } from './lifetime.ts';
import { watchOtherSessions } from './state/other-sessions.ts';
import { FrameSink } from './terminal/ink-streams.ts';
import type { Input } from './terminal/input.ts';
import { keyFor } from './terminal/keymap.ts';

const FIRST_SWEEP_MS = 2000;
const CHECK_SWEEPER_EVERY_MS = 60_000;

export type Mounted = { onInput(inputs: Input[]): void; finish(): Promise<void> };

/** Paints the first frame and keeps the screen current. */
export function mount(host: DashboardHost, lifetime: Lifetime): Mounted {
  const app = createDashboard(host, applyOwnKeys(host.context.home, ACTION_TABLE));
  const [keyFault, ...more] = app.keyFaults;
  if (keyFault) {
    const rest = more.length > 0 ? ` Press ${keyFor('?')} for ${more.length} more.` : '';
    app.status.say(`In the config, ${keyFault}${rest}`, 'error');
  }
  const notePresence = watchPresence(app);
  notePresence();
  const ink = render(<App app={app} />, {
    stdin: app.selectKeys as never,
    stdout: new FrameSink(app.terminal) as never,
    // Ink's name for writing each frame whole and at once, which is what the painter wants.
    debug: true,
    interactive: false,
    isScreenReaderEnabled: false,
    patchConsole: false,
    exitOnCtrlC: false,
  });
  // After a reboot the sweeper may not be running, and cards' defaults may be due.
  const firstSweep = setTimeout(
    () => void attempt(app, () => requestSweep(app.context)),
    FIRST_SWEEP_MS,
  );
  const sweeperCheck = setInterval(
    () => void attempt(app, () => reviveSweeper(app.context.home, host.live.current)),
    CHECK_SWEEPER_EVERY_MS,
  );
  const stopAlerts = startAlerts(app);
  const stopLooking = watchOtherSessions(app.context.home, app.nav);
  lifetime.listen(process, 'unhandledRejection', (error) => app.status.fail(error));
  lifetime.listen(process, 'SIGTSTP', () => void suspend(app));

  return {
    onInput(inputs) {
      routeInput(app, inputs);
      notePresence();
    },
    async finish() {
      clearTimeout(firstSweep);
      clearInterval(sweeperCheck);
      stopAlerts();
      stopLooking();
      ink.unmount();
      await finishWork(app, lifetime);
    },
  };
}

/** The dashboard has closed by now, so waits and failures are printed to stderr. */
async function finishWork(app: Dashboard, lifetime: Lifetime): Promise<void> {
  const { outbox, status, overlays } = app;
  const tell = (text: string) => stderr.write(`rooms: ${printable(text)}\n`);
  stderr.on('error', () => {});
  status.message.subscribe(() => {
    const message = status.message.get();
    if (message?.kind === 'error') tell(message.text);
  });
  const slow = setTimeout(() => {
    const labels = status.jobs.get().map(({ label }) => label);
    tell(`Finishing first: ${labels.join(', ')}. Ctrl+C gives up.`);
    lifetime.release();
  }, 1500);
  await outbox.flush();
  await status.settled();
  clearTimeout(slow);
  // Whoever started the work learns of its failure just after it settles.
  await setImmediate();
  for (const { spec, words } of overlays.undelivered) tell(`Not sent (${spec.title}):\n${words}`);
}
