export const STOP_SIGNALS: readonly NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

const GRACE_MS = 5000;

/**
 * Turns Ctrl-C into an abort for as long as `work` runs, so that it can undo what it did.
 * A process that is still there a little later gets the signal again.
 */
export async function interruptibly<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  const abort = (name: NodeJS.Signals) => controller.abort(name);
  for (const name of STOP_SIGNALS) process.on(name, abort);
  try {
    return await work(controller.signal);
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, abort);
    const { aborted, reason } = controller.signal;
    if (aborted && process.listenerCount(reason) === 0) {
      setTimeout(() => process.kill(process.pid, reason), GRACE_MS).unref();
    }
  }
}
