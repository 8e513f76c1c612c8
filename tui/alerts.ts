// Alerts the owner in another window, with the terminal's bell, a notification and the title.
import { type Alert, firstMemory, nextAlerts } from '../src/snapshot/alerts.ts';
import type { Dashboard } from './dashboard.ts';
import { needsAttention } from './entries/inbox.ts';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs until the result is called. */
export function startAlerts({ context, snapshot, nav, terminal }: Dashboard): () => void {
  let memory = firstMemory(snapshot.get());
  let timer: NodeJS.Timeout | undefined;

  const announce = () => {
    const step = nextAlerts(snapshot.get(), memory, context.now());
    memory = step.memory;
    if (step.alerts.length > 0) terminal.send(`${notification(step.alerts, context.home.env)}\x07`);
    clearTimeout(timer);
    if (step.nextAt) {
      timer = setTimeout(announce, Math.min(step.nextAt.getTime() - Date.now(), LONGEST_TIMER_MS));
    }
  };
  const updateTitle = () => {
    const count = nav.wholeInbox.get().filter(needsAttention).length;
    terminal.setTitle(count > 0 ? `(${count}) rooms` : 'rooms');
  };

  announce();
  updateTitle();
  const stops = [snapshot.subscribe(announce), nav.wholeInbox.subscribe(updateTitle)];
  return () => {
    clearTimeout(timer);
    for (const stop of stops) stop();
  };
}

/** Most terminals take OSC 9, and a few only OSC 777. Those that know neither ignore both. */
export function notification(alerts: Alert[], env: NodeJS.ProcessEnv): string {
  const [{ title, body }] = alerts as [Alert];
  const text =
    alerts.length > 1 ? `${title} (and ${alerts.length - 1} more)` : `${title} (${body})`;
  const wants777 = Boolean(env.VTE_VERSION) || /^(?:foot|rxvt)/.test(env.TERM ?? '');
  const sequence = wants777 ? `\x1b]777;notify;rooms;${text}\x07` : `\x1b]9;rooms: ${text}\x07`;
  return env.TMUX ? `\x1bPtmux;\x1b${sequence}\x1b\\` : sequence;
}
