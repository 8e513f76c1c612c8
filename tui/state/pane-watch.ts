import { explain } from '../../src/base/errors.ts';
import type { Context } from '../../src/change/context.ts';
import type { Home } from '../../src/record/home.ts';
import type { MemberAddress } from '../../src/sessions/lookup.ts';
import type { Screen, ScreenReader } from '../../src/sessions/screens.ts';

/** A short delay, so that scrolling past a member does not capture its screen. */
const SETTLE_MS = 40;
const ONE_PANE_MS = 300;
const MANY_PANES_MS = 1000;
const SLOWEST_MS = 2000;

/** Shared by all watches, so that moving down a list cannot pile calls on a slow tmux. */
let latestRead: Promise<unknown> = Promise.resolve();

const failed = (error: unknown): Screen => ({ failure: explain(error) });

/** Follows one member's screen until the result is called. */
export function watchPane(
  context: Context,
  pane: MemberAddress & { colour: boolean },
  onChange: (screen: Screen) => void,
): () => void {
  async function read(): Promise<Screen> {
    const { peek } = await import('../../src/actions/sessions/view.ts');
    return { screen: await peek(context, pane) };
  }
  return poll(() => read().catch(failed), ONE_PANE_MS, onChange);
}

/** Follows several, which are read together. */
export function watchPanes(
  home: Home,
  members: MemberAddress[],
  colour: boolean,
  onChange: (screens: Screen[]) => void,
): () => void {
  let reader: ScreenReader | undefined;
  async function read(): Promise<Screen[]> {
    reader ??= new (await import('../../src/sessions/screens.ts')).ScreenReader(home, members);
    return reader.read(colour);
  }
  return poll(
    () => read().catch((error) => members.map(() => failed(error))),
    MANY_PANES_MS,
    onChange,
  );
}

/** Never two reads at once, and less often while nothing changes. */
function poll<Value>(
  read: () => Promise<Value>,
  quickestMs: number,
  onChange: (value: Value) => void,
): () => void {
  let isStopped = false;
  let last = '';
  let wait = quickestMs;
  let timer = setTimeout(look, SETTLE_MS);

  async function look(): Promise<void> {
    const reading = latestRead.then(() => (isStopped ? undefined : read()));
    latestRead = reading;
    const value = await reading;
    if (isStopped || value === undefined) return;
    const seen = JSON.stringify(value);
    wait = seen === last ? Math.min(wait * 1.5, SLOWEST_MS) : quickestMs;
    if (seen !== last) onChange(value);
    last = seen;
    timer = setTimeout(look, wait);
  }

  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
