// The running agents side by side, and which of them is selected.
import type { Session } from '../../src/room/activity.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { agentEntries } from '../entries/agents.ts';
import type { Entry } from '../entries/entry.ts';
import { Cursor } from '../state/cursor.ts';
import { FAR } from '../state/scroll.ts';
import { derive, type Readable, Store } from '../state/store.ts';
import type { Shape } from './layout.ts';

/** A guest runs in a terminal of its own, which cannot be shown. */
export function isWatchable({ state, session }: Session): boolean {
  return state !== 'not_open' && session !== '';
}

export class Grid {
  readonly kind = 'grid';
  readonly cursor: Cursor;
  /** True while an agent has the whole terminal, when no screen is read. */
  readonly isHidden: Store<boolean> = new Store(false);
  /** As it was last drawn. */
  shape: Shape = { columns: 1, rows: 1 };

  constructor(rooms: Readable<RoomView[]>) {
    const running = (views: RoomView[]) =>
      agentEntries(views, []).filter((it) => it.kind === 'session' && isWatchable(it.session));
    this.cursor = new Cursor(derive([rooms], running));
  }

  get entries(): Entry<'session'>[] {
    return this.cursor.listing.get().entries as Entry<'session'>[];
  }

  get selected(): Entry<'session'> | undefined {
    return this.entries[this.cursor.listing.get().index];
  }

  get pageSize(): number {
    return this.shape.columns * this.shape.rows;
  }

  /** One step is a row of cells, a screen's worth is a page, and more is all the way. */
  moveDown(steps: number): void {
    const cells = Math.abs(steps) === 1 ? this.shape.columns : this.pageSize;
    this.cursor.moveBy(Math.abs(steps) >= FAR ? steps : Math.sign(steps) * cells);
  }
}
