import { stdin, stdout } from 'node:process';
import { refuse } from '../src/base/errors.ts';
import type { Context } from '../src/change/context.ts';
import { LiveSnapshot } from '../src/snapshot/live.ts';
import { Lifetime } from './lifetime.ts';
import { type Readable, Store } from './state/store.ts';
import type { Input } from './terminal/input.ts';
import { Terminal } from './terminal/terminal.ts';
import { chalk, themeFor } from './text/theme.ts';

export type DashboardOptions = {
  /** A line under the tabs, which may change. Words in `backticks` are shown as keys. */
  banner?: Readable<string | undefined>;
  /** Ends the dashboard from outside. */
  signal?: AbortSignal;
};

/** How long the first frame waits for tmux before it shows the records alone. */
const TMUX_WAIT_MS = 150;

/**
 * Runs the dashboard on this terminal. It resolves after `q`, a hang-up or SIGTERM, once the
 * terminal is restored and every answer is sent.
 */
export async function runDashboard(
  context: Context,
  options: DashboardOptions = {},
): Promise<void> {
  const { env } = context.home;
  if (!stdin.isTTY || !stdout.isTTY || env.TERM === 'dumb') {
    refuse('The dashboard needs a terminal. Use `rooms status` or `rooms inbox` here.');
  }
  const lifetime = new Lifetime(options.signal);
  const terminal = new Terminal();
  const size = new Store(terminal.size);
  const theme = new Store(themeFor(env));
  // Keys typed before the first frame are ignored, except Ctrl+C.
  let onInput = (inputs: Input[]) => {
    if (inputs.some((input) => input.kind === 'key' && input.key === 'Ctrl+C')) lifetime.end();
  };
  terminal.onInput = (inputs) => {
    for (const input of inputs) {
      if (input.kind === 'background') theme.set(themeFor(env, input.background));
    }
    onInput(inputs.filter(({ kind }) => kind !== 'background'));
  };
  lifetime.listen(stdout, 'resize', () => {
    terminal.forgetPainted();
    size.set(terminal.size);
  });

  let live: LiveSnapshot | undefined;
  try {
    terminal.open();
    terminal.paint(` ${chalk.bold('rooms')}  ${chalk.dim('reading the records…')}`);
    const [{ mount }, opened] = await Promise.all([
      import('./mount.tsx'),
      LiveSnapshot.read(context.home, TMUX_WAIT_MS),
    ]);
    live = opened;
    const banner = options.banner ?? new Store(undefined);
    const host = { context, live, terminal, size, theme, banner, end: lifetime.end };
    const mounted = await terminal.afterTypeAhead(() => mount(host, lifetime));
    onInput = mounted.onInput;
    // Only now, so that the first frame does not wait for the watcher's scan.
    live.watch();
    const error = await lifetime.ended;
    terminal.close();
    await mounted.finish();
    if (error) throw error;
  } finally {
    terminal.close();
    live?.close();
    lifetime.release();
  }
}
