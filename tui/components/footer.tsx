import type { ReactNode } from 'react';
import { isTyping, modeOf } from '../actions/binding.ts';
import { bindingsIn } from '../actions/table.ts';
import type { Dashboard } from '../dashboard.ts';
import { footerLines, type Hint } from '../present/footer.ts';
import { statusLine } from '../present/status-line.ts';
import { keyFor, keyListFor } from '../terminal/keymap.ts';
import { faint, keyCap, line } from '../text/line.ts';
import { wrapped } from '../text/wrap.ts';
import { useDashboard, useStore } from './hooks.ts';
import { At, Rows } from './rows.tsx';

const MOST_ROWS = 4;

/** What just happened on the left, and the keys that apply now on the right. */
export function Footer({ width, bottom }: { width: number; bottom: number }): ReactNode {
  const app = useDashboard();
  useHintSources(app);
  const said = statusLine(
    {
      message: useStore(app.status.message),
      held: useStore(app.outbox.held).at(-1),
      jobs: useStore(app.status.jobs),
      receipt: useStore(app.receipt.current),
      notices: useStore(app.snapshot).notices,
    },
    width - 2,
  );
  const rows = wrapped(said, width - 2).slice(0, MOST_ROWS);
  const lines = footerLines(rows, hintsOf(app), width - 2);
  return (
    <At rect={{ x: 0, y: bottom - lines.length + 1, width, height: lines.length }}>
      <Rows lines={lines.map((row) => line(' ', row))} width={width} />
    </At>
  );
}

/** Follows whatever decides which keys apply. */
function useHintSources({ nav, overlays, guard }: Dashboard): void {
  const overlay = useStore(overlays.current);
  useStore(overlays.unsent);
  const hasState =
    overlay?.kind === 'form' || overlay?.kind === 'review' || overlay?.kind === 'transcript';
  useStore<unknown>(hasState ? overlay.state : nav.option);
  useStore<unknown>(overlay?.kind === 'grid' ? overlay.cursor.listing : nav.option);
  useStore(nav.pane);
  useStore(guard.isCardVisible);
  useStore(guard.isQuiet);
  useStore(guard.change);
  useStore(nav.rooms.listing);
  useStore(nav.lists[useStore(nav.view)].listing);
}

function hintsOf(app: Dashboard): Hint[] {
  const taken = new Set<string | undefined>();
  const mode = modeOf(app);
  return bindingsIn(mode).flatMap(({ keys, shownAs, resolve }) => {
    const hasKey = keyFor(keys[0] ?? '') !== '';
    const active = hasKey && !taken.has(keys[0]) ? resolve(app) : undefined;
    if (!active) return [];
    taken.add(keys[0]);
    if (!active.hint || active.refusal) return [];
    const shown = keyListFor(active.hintKeys ?? shownAs.split(' ')[0] ?? '', isTyping(mode));
    const isOff = active.isGuarded && (!app.guard.isQuiet.get() || app.guard.change.get());
    const text = line((isOff ? faint : keyCap)(shown), faint(` ${active.hint}`));
    return { text, isNextStep: active.isNextStep };
  });
}
