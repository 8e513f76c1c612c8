// Where the owner is: which view, which room, which pane and which row.
import type { Paths } from '../../src/base/paths.ts';
import type { OtherSession } from '../../src/sessions/others.ts';
import type { RoomView, Snapshot } from '../../src/snapshot/snapshot.ts';
import { agentEntries } from '../entries/agents.ts';
import { boardEntries } from '../entries/board.ts';
import { type Entry, viewIn } from '../entries/entry.ts';
import { inboxEntries, needsAttention } from '../entries/inbox.ts';
import { type LogFilter, LogTails } from '../entries/log.ts';
import { roomEntries } from '../entries/rooms.ts';
import { Cursor } from './cursor.ts';
import { Scroll } from './scroll.ts';
import { derive, type Readable, Store } from './store.ts';

export const VIEWS = ['Inbox', 'Board', 'Agents', 'Log'] as const;
export const PANES = ['rooms', 'list', 'detail'] as const;

export type ViewName = (typeof VIEWS)[number];
export type PaneName = (typeof PANES)[number];

export class Navigation {
  readonly view: Store<ViewName> = new Store<ViewName>('Inbox');
  readonly pane: Store<PaneName> = new Store<PaneName>('list');
  readonly logFilter: Store<LogFilter> = new Store<LogFilter>({});
  readonly digest: Store<Entry<'digest'> | undefined> = new Store<Entry<'digest'> | undefined>(
    undefined,
  );
  /** The highlighted letter, while the selected card's options have the focus. */
  readonly option: Store<string | undefined> = new Store<string | undefined>(undefined);
  readonly detail: Scroll = new Scroll();
  /** The sessions on this machine that belong to no room. */
  readonly others: Store<OtherSession[]> = new Store<OtherSession[]>([]);
  readonly tails: LogTails;
  readonly rooms: Cursor;
  readonly lists: Record<ViewName, Cursor>;
  /** The rooms that the views show: the one selected, or all. */
  readonly shownRooms: Readable<RoomView[]>;
  /** The inbox of all rooms, whichever is selected. */
  readonly wholeInbox: Readable<Entry[]>;

  constructor(paths: Paths, snapshot: Readable<Snapshot>, answered: Readable<ReadonlySet<string>>) {
    this.tails = new LogTails(paths);
    this.rooms = new Cursor(derive([snapshot], ({ rooms }) => roomEntries(rooms)));
    this.shownRooms = derive([snapshot, this.rooms.listing], ({ rooms }, { selected }) =>
      selected?.kind === 'room' ? [selected.view] : rooms,
    );
    this.wholeInbox = derive([snapshot, answered], ({ rooms }, keys) => inboxEntries(rooms, keys));
    const inbox = derive([this.shownRooms, answered, this.digest], (views, keys, digest) => [
      ...(digest ? [digest] : []),
      ...inboxEntries(views, keys),
    ]);
    const log = derive([this.shownRooms, this.logFilter], (views, filter) =>
      this.tails.entries(views, filter),
    );
    const agents = derive(
      [this.shownRooms, this.rooms.listing, this.others],
      (views, { selected }, others) => agentEntries(views, selected?.kind === 'room' ? [] : others),
    );
    this.lists = {
      Inbox: new Cursor(inbox),
      Board: new Cursor(derive([this.shownRooms], boardEntries)),
      Agents: new Cursor(agents),
      Log: new Cursor(log, { followsEnd: true }),
    };
  }

  get list(): Cursor {
    return this.lists[this.view.get()];
  }

  /** The room that a room's keys act on. Undefined when it could be any of several. */
  get room(): RoomView | undefined {
    const shown = this.shownRooms.get();
    const open = shown.length === 1 ? shown : shown.filter(({ room }) => !room.brief.closed);
    const ofRow = this.pane.get() === 'rooms' ? undefined : viewIn(this.list.selected);
    return ofRow ?? (open.length === 1 ? open[0] : undefined);
  }

  show(view: ViewName): void {
    this.option.set(undefined);
    this.view.set(view);
    this.pane.set('list');
  }

  /** @param room A room's name, or `''` for all. */
  showRoom(room: string): void {
    this.#changeRoom(() => this.rooms.select(room));
  }

  moveRoomBy(steps: number): void {
    this.#changeRoom(() => this.rooms.moveBy(steps));
  }

  /**
   * Moves the inbox's cursor to the first thing that needs the owner, unless they put it where it
   * is, or may be reading what is under it.
   */
  settleInbox(): void {
    const inbox = this.lists.Inbox;
    const { entries, selected } = inbox.listing.get();
    if (inbox.isChosen || selected?.kind === 'digest') return;
    const isOpenCard = selected?.kind === 'card' && needsAttention(selected);
    const first = entries.find(needsAttention);
    if (first && !(isOpenCard && this.view.get() === 'Inbox')) inbox.select(first.key, false);
  }

  /** Goes to an entry, if that view lists it. */
  reveal(view: ViewName, room: string, key: string): boolean {
    const isListed = () => this.lists[view].listing.get().entries.some((it) => it.key === key);
    if (!isListed()) this.showRoom(room);
    if (!isListed()) return false;
    this.show(view);
    this.list.select(key);
    return true;
  }

  #changeRoom(change: () => void): void {
    const before = this.rooms.selected?.key;
    change();
    if (this.rooms.selected?.key !== before) for (const view of VIEWS) this.lists[view].reset();
  }
}
