// An agent's conversation on the screen: what has been read of it, and where the owner is in it.
import { explain } from '../../src/base/errors.ts';
import type { Message } from '../../src/messages/message.ts';
import type { History, Passage } from '../../src/sessions/history.ts';
import type { MemberAddress } from '../../src/sessions/lookup.ts';
import { FAR } from '../state/scroll.ts';
import { Store } from '../state/store.ts';
import { patternOf, plainText, spansMatching } from '../text/search.ts';
import { type Place, type RowsAt, Viewport } from './viewport.ts';

/** A row of a passage. It stays true as earlier and later passages arrive. */
type Anchor = { passage: Passage; row: number };
type Match = { passage: Passage; nth: number };

export type TranscriptState = {
  passages: Passage[];
  /** The first row in sight. Without one, the view follows the end. */
  top?: Anchor;
  query: string;
  /** The row of the match that the owner is on. */
  found?: Anchor;
  failure?: string;
};

const LOOK_EVERY_MS = 400;
/** How many passages to have ready above those in sight. */
const READ_AHEAD = 100;

/** The search looks at what is shown, which for a tool call is its one line. */
const shownText = (passage: Passage) => (passage.kind === 'tool' && passage.doing) || passage.text;

export class Transcript {
  readonly kind = 'transcript';
  readonly address: MemberAddress;
  readonly history: History;
  /** The ids of the messages that were unread when they were first shown. */
  readonly fresh: Set<number> = new Set();
  readonly state: Store<TranscriptState> = new Store<TranscriptState>({ passages: [], query: '' });

  #layout: { height: number; rowsAt: RowsAt } = { height: 1, rowsAt: () => [] };
  #match: Match | undefined;
  #reading: Promise<void> = Promise.resolve();

  constructor(address: MemberAddress, history: History) {
    this.address = address;
    this.history = history;
  }

  /** Reads enough to fill a screen, and starts at the first of the unread messages. */
  async open(unread: Message[]): Promise<void> {
    const { history } = this;
    const since = Date.parse(unread[0]?.at ?? '') || Number.POSITIVE_INFINITY;
    await this.#read(async () => {
      await history.readLater();
      const { length, 0: first } = history.passages;
      await history.readEarlier(
        (found) =>
          length + found.length >= READ_AHEAD && ((found[0] ?? first)?.at ?? since) <= since,
      );
    });
    for (const { id } of unread) this.fresh.add(id);
    const passage = unread[0] && this.passageOf(unread[0].id);
    if (passage) this.#update({ top: { passage, row: 0 } });
  }

  passageOf(messageId: number): Passage | undefined {
    const { passages } = this.state.get();
    return passages.findLast((it) => it.kind === 'message' && it.message.id === messageId);
  }

  /** Reads what is added, until the result is called. A slow machine is asked less often. */
  follow(): () => void {
    let isStopped = false;
    const look = async () => {
      const start = performance.now();
      await this.#read(() => this.history.readLater());
      const wait = Math.min(LOOK_EVERY_MS + 5 * (performance.now() - start), 5000);
      if (!isStopped) timer = setTimeout(look, wait);
    };
    let timer = setTimeout(look, LOOK_EVERY_MS);
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }

  /** The screen says how many rows it has, and how a passage looks. */
  layOut(height: number, rowsAt: RowsAt): void {
    this.#layout = { height, rowsAt };
  }

  get viewport(): Viewport {
    return new Viewport(this.state.get().passages, this.#layout.height, this.#layout.rowsAt);
  }

  get top(): Place {
    const { viewport } = this;
    const place = this.placeOf(this.state.get().top);
    return place && !viewport.reachesEnd(place) ? place : viewport.lastTop;
  }

  get isAtEnd(): boolean {
    return this.viewport.reachesEnd(this.top);
  }

  placeOf(anchor: Anchor | undefined): Place | undefined {
    const index = anchor ? this.state.get().passages.lastIndexOf(anchor.passage) : -1;
    return anchor && index >= 0 ? { index, row: anchor.row } : undefined;
  }

  async moveBy(rows: number): Promise<void> {
    if (rows >= FAR) return this.#update({ top: undefined });
    if (rows <= -FAR) {
      await this.#readAll();
      return this.#scrollTo({ index: 0, row: 0 });
    }
    this.#scrollTo(this.viewport.moved(this.top, rows));
    await this.#read(async () => {
      if (!this.history.hasEarlier || this.top.index >= READ_AHEAD) return;
      await this.history.readEarlier((found) => found.length >= READ_AHEAD);
    });
  }

  /** Lets go of a starting point that turned out to be on the last screen, so as to follow the end. */
  settle(): void {
    if (this.state.get().top && this.isAtEnd) this.#update({ top: undefined });
  }

  async search(query: string): Promise<void> {
    if (query) await this.#readAll();
    this.#match = undefined;
    this.#update({ query, found: undefined });
  }

  /** Matches count from the newest, so the next is further up. */
  findNext(by: 1 | -1): { nth: number; count: number } {
    const { passages, query } = this.state.get();
    if (query === '') return { nth: 0, count: 0 };
    const pattern = patternOf(query);
    const matches = passages
      .flatMap((passage) =>
        (shownText(passage).match(pattern) ?? []).map((_, nth) => ({ passage, nth })),
      )
      .reverse();
    const last = this.#match;
    const current = matches.findIndex((it) => it.passage === last?.passage && it.nth === last.nth);
    const next = current < 0 ? 0 : (current + by + matches.length) % matches.length;
    this.#match = matches[next];
    if (this.#match) this.#show(this.#match);
    return { nth: next + 1, count: matches.length };
  }

  #show({ passage, nth }: Match): void {
    const { passages, query } = this.state.get();
    const index = passages.lastIndexOf(passage);
    const rows = this.#layout.rowsAt(passages, index);
    // A match that is broken across rows is not among these, so a neighbour stands in for it.
    const withMatch = rows.flatMap((text, row) =>
      spansMatching(plainText(text), query).map(() => row),
    );
    const row = withMatch[nth] ?? withMatch.at(-1) ?? rows.length - 1;
    this.#update({ found: { passage, row } });
    this.#scrollTo(this.viewport.moved({ index, row }, -Math.floor(this.#layout.height / 3)));
  }

  #scrollTo(place: Place): void {
    const passage = this.state.get().passages[place.index];
    const isFollowing = !passage || this.viewport.reachesEnd(place);
    this.#update({ top: isFollowing ? undefined : { passage, row: place.row } });
  }

  #readAll(): Promise<void> {
    return this.#read(async () => {
      if (this.history.hasEarlier) await this.history.readEarlier(() => false);
    });
  }

  #read(step: () => Promise<void>): Promise<void> {
    this.#reading = this.#reading.then(async () => {
      const failure = await step().then(() => undefined, explain);
      const { passages } = this.history;
      const before = this.state.get();
      if (passages !== before.passages || failure !== before.failure)
        this.#update({ passages, failure });
    });
    return this.#reading;
  }

  #update(change: Partial<TranscriptState>): void {
    this.state.set({ ...this.state.get(), ...change });
  }
}
