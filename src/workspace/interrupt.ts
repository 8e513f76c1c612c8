export const STOP_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

const GRACE_MS = 5000;

/** They share one listener, since Node warns of a leak at the eleventh. */
const running = new Set<AbortController>();

function abortAll(name: NodeJS.Signals): void {
  for (const controller of running) controller.abort(name);
}

/**
 * Turns Ctrl-C into an abort for as long as `work` runs, so that it can undo what it did.
 * A process that is still there a little later gets the signal again.
 */
export async function interruptibly<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  if (running.size === 0) for (const name of STOP_SIGNALS) process.on(name, abortAll);
  running.add(controller);
  try {
    return await work(controller.signal);
  } finally {
    running.delete(controller);
    if (running.size === 0) for (const name of STOP_SIGNALS) process.off(name, abortAll);
    const { aborted, reason } = controller.signal;
    if (aborted && process.listenerCount(reason) === 0) {
      setTimeout(() => process.kill(process.pid, reason), GRACE_MS).unref();
    }
  }
}
