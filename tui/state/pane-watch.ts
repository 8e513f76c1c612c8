import { explain } from '../../src/base/errors.ts';
import type { Context } from '../../src/change/context.ts';

export type PaneCapture = { screen?: string; failure?: string };

/** A short delay, so that scrolling past a member does not capture its screen. */
const SETTLE_MS = 40;
const QUICKEST_MS = 300;
const SLOWEST_MS = 2000;

/** Shared by all watches, so that moving down a list cannot pile calls on a slow tmux. */
let latestRead: Promise<PaneCapture> = Promise.resolve({});

/**
 * Reads one member's screen again and again until the result is called: never two reads at once,
 * and less often while nothing changes.
 */
export function watchPane(
  context: Context,
  pane: { room: string; member: string; colour: boolean },
  onChange: (view: PaneCapture) => void,
): () => void {
  let isStopped = false;
  let last = '';
  let wait = QUICKEST_MS;
  let timer = setTimeout(poll, SETTLE_MS);

  async function poll(): Promise<void> {
    const { peek } = await import('../../src/actions/sessions/view.ts');
    latestRead = latestRead.then(() =>
      isStopped
        ? {}
        : peek(context, pane).then(
            (screen) => ({ screen }),
            (error) => ({ failure: explain(error) }),
          ),
    );
    const view = await latestRead;
    if (isStopped) return;
    const seen = JSON.stringify(view);
    wait = seen === last ? Math.min(wait * 1.5, SLOWEST_MS) : QUICKEST_MS;
    if (seen !== last) onChange(view);
    last = seen;
    timer = setTimeout(poll, wait);
  }

  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
