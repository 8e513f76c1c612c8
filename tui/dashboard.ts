// The dashboard's parts, each of which keeps its own state. This only puts them together.
import type { Context } from '../src/change/context.ts';
import type { LiveSnapshot } from '../src/snapshot/live.ts';
import type { Snapshot } from '../src/snapshot/snapshot.ts';
import { Overlays } from './overlays/overlays.ts';
import { AnswerGuard } from './state/guard.ts';
import { Navigation } from './state/navigation.ts';
import { Outbox } from './state/outbox.ts';
import { Pointer } from './state/pointer.ts';
import { ReceiptWatch } from './state/receipt.ts';
import { Status } from './state/status.ts';
import { type Readable, Store } from './state/store.ts';
import { SelectKeys } from './terminal/ink-streams.ts';
import type { Size, Terminal } from './terminal/terminal.ts';
import type { Theme } from './text/theme.ts';

/** What the dashboard runs in. */
export type DashboardHost = {
  context: Context;
  live: LiveSnapshot;
  terminal: Terminal;
  size: Readable<Size>;
  theme: Readable<Theme>;
  banner: Readable<string | undefined>;
  /** Ends the dashboard, with the error that ended it if there is one. */
  end(error?: unknown): void;
};

export type Dashboard = DashboardHost & {
  snapshot: Readable<Snapshot>;
  nav: Navigation;
  overlays: Overlays;
  status: Status;
  outbox: Outbox;
  guard: AnswerGuard;
  receipt: ReceiptWatch;
  pointer: Pointer;
  selectKeys: SelectKeys;
  /** What is wrong with the keys in the config. */
  keyFaults: string[];
};

export function createDashboard(host: DashboardHost, keyFaults: string[] = []): Dashboard {
  const { context, live } = host;
  const snapshot = new Store(live.current);
  const outbox = new Outbox();
  const guard = new AnswerGuard();
  const nav = new Navigation(context.home, snapshot, outbox.answered);

  live.subscribe((next) => {
    const before = nav.lists.Inbox.selected;
    snapshot.set(next);
    nav.settleInbox();
    if (guard.noteSelection(before, nav.lists.Inbox.selected)) nav.option.set(undefined);
  });

  return {
    ...host,
    snapshot,
    nav,
    outbox,
    guard,
    overlays: new Overlays(),
    status: new Status(),
    receipt: new ReceiptWatch(context.home, snapshot),
    pointer: new Pointer(),
    selectKeys: new SelectKeys(),
    keyFaults,
  };
}
