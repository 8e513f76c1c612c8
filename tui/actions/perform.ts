import type { Context } from '../../src/change/context.ts';
import type { Dashboard } from '../dashboard.ts';
import type * as verbs from './verbs.ts';

export type Verbs = typeof verbs;

/**
 * Calls actions while the status bar shows `label` and their progress. Keys keep working
 * meanwhile, and the screen shows the change by the time that it resolves.
 */
export function perform<Result>(
  { context, status, live }: Dashboard,
  { label, room }: { label: string; room?: string },
  work: (verbs: Verbs, context: Context) => Promise<Result>,
): Promise<Result> {
  return status.track(label, async (progress) => {
    const result = await work(await import('./verbs.ts'), { ...context, progress });
    if (room) await live.reread(room);
    // A slow tmux is not waited for.
    void live.refresh();
    return result;
  });
}

/** `perform`, for one action. */
export function call<Name extends keyof Verbs>(
  app: Dashboard,
  label: string,
  name: Name,
  input: Parameters<Verbs[Name]>[1],
): ReturnType<Verbs[Name]> {
  const room = 'room' in input ? input.room : undefined;
  const work = (verbs: Verbs, context: Context): Promise<unknown> =>
    verbs[name](context, input as never);
  return perform(app, { label, room }, work) as ReturnType<Verbs[Name]>;
}
