// The state of the review screen: what it shows, where the cursor is, and what is marked.
import { randomUUID } from 'node:crypto';
import type { ReviewMaterial } from '../../src/actions/merging/read-review.ts';
import type { ReviewComment, SavedReview } from '../../src/state/files/reviews.ts';
import type { Range } from '../../src/workspace/diff.ts';
import { windowTop } from '../state/layout.ts';
import { Store } from '../state/store.ts';
import { paragraphs, stacked } from '../text/wrap.ts';
import { cautionsOf, headOf } from './head.ts';
import { type CodeLine, type DiffFile, filesOf } from './patch.ts';
import { type Row, rowsOf } from './rows.ts';
import { matchesIn } from './search.ts';

export type ReviewState = {
  saved: SavedReview;
  showsRework: boolean;
  focus: 'diff' | 'files';
  /** The row of the cursor, and the first in sight. */
  cursor: number;
  top: number;
  /** The row at which the selected range began. */
  anchor?: number;
  query: string;
};

/** A path inside the repo, and a line of the new version of that file. */
export type Place = { path: string; line: number };

const codeOf = (row?: Row) => (row?.kind === 'file' ? undefined : row?.code);

const nextOf = (rows: number[], from: number, by: 1 | -1) =>
  by === 1 ? rows.find((row) => row > from) : rows.findLast((row) => row < from);

export class Review {
  readonly kind = 'review';
  readonly material: ReviewMaterial;
  readonly state: Store<ReviewState>;
  files: DiffFile[];
  rows: Row[] = [];

  readonly #preface: string | undefined;
  #size: { width: number; height: number };

  /**
   * @param size The room for the diff's text.
   * @param preface To be read first, such as a land card that was not on the screen.
   */
  constructor(material: ReviewMaterial, size: { width: number; height: number }, preface?: string) {
    const { saved, rework, whole } = material;
    const showsRework = rework !== undefined;
    this.material = material;
    this.#size = size;
    this.#preface = preface;
    this.files = filesOf(rework ?? whole);
    this.state = new Store<ReviewState>({
      ...{ saved, showsRework, focus: 'diff' },
      ...{ cursor: 0, top: 0, query: '' },
    });
    this.#layOut({});
    // A review that was left half done carries on, unless that would skip a warning.
    const next = this.files.find((file) => !this.isViewed(file));
    const hasWarning = preface || cautionsOf(material, showsRework).length > 0;
    if (next !== this.files[0] && !hasWarning) this.goToFile(next);
  }

  /** The commits that are compared on the screen. */
  get range(): Range {
    const { rework, whole } = this.material;
    return ((this.state.get().showsRework && rework) || whole).range;
  }

  get row(): Row | undefined {
    return this.rows[this.state.get().cursor];
  }

  /** The cursor's file. Between two files it is the one that follows. */
  get file(): DiffFile | undefined {
    const { cursor } = this.state.get();
    return this.row?.file ?? this.rows[cursor + 1]?.file ?? this.files[0];
  }

  /** The cursor's file and line. Off the code, the line is the next one shown of that file. */
  get place(): Place | undefined {
    const { file, rows } = this;
    const { cursor } = this.state.get();
    const next = rows.find((row, index) => index >= cursor && row.file === file && codeOf(row));
    return file && { path: file.path, line: codeOf(next)?.newNumber ?? 1 };
  }

  /** The first and last row of the selected range, which is the cursor's row if there is none. */
  get selection(): [number, number] {
    const { cursor, anchor = cursor } = this.state.get();
    return [Math.min(anchor, cursor), Math.max(anchor, cursor)];
  }

  get viewedCount(): number {
    return this.files.filter((file) => this.isViewed(file)).length;
  }

  isViewed({ path, version }: DiffFile): boolean {
    return this.state.get().saved.viewed.some((it) => it.path === path && it.version === version);
  }

  update(change: Partial<ReviewState>): void {
    this.state.set({ ...this.state.get(), ...change });
  }

  resize(width: number, height: number): void {
    const before = this.#size;
    this.#size = { width, height };
    if (width !== before.width) this.#layOut({});
    else if (height !== before.height) this.moveTo(this.state.get().cursor);
  }

  setComments(comments: ReviewComment[]): void {
    this.#layOut({ saved: { ...this.state.get().saved, comments } });
  }

  /** Marks a file and goes on to the next that is not viewed, or takes its mark off. */
  toggleViewed(file: DiffFile): void {
    const { saved } = this.state.get();
    const { path, version } = file;
    const wasViewed = this.isViewed(file);
    const others = saved.viewed.filter((it) => it.path !== path);
    this.update({
      saved: { ...saved, viewed: wasViewed ? others : [...others, { path, version }] },
    });
    const rest = [...this.files.slice(this.files.indexOf(file)), ...this.files];
    if (!wasViewed) this.goToFile(rest.find((other) => !this.isViewed(other)));
  }

  toggleRework(): void {
    const { rework, whole } = this.material;
    const showsRework = !this.state.get().showsRework;
    this.files = filesOf((showsRework && rework) || whole);
    this.rows = [];
    this.#layOut({ showsRework, cursor: 0, top: 0 });
  }

  /** By rows, or by files while their list has the focus. A page or more takes the view along. */
  moveBy(steps: number): void {
    const { focus, cursor, top } = this.state.get();
    if (focus === 'files') this.moveByFiles(steps);
    else this.moveTo(cursor + steps, Math.abs(steps) > 1 ? top + steps : top);
  }

  moveByFiles(steps: number): void {
    const index = this.files.indexOf(this.file as DiffFile) + steps;
    this.goToFile(this.files[Math.max(0, Math.min(index, this.files.length - 1))]);
  }

  goToFile(file: DiffFile | undefined): void {
    const cursor = this.rows.findIndex((row) => row.kind === 'file' && row.file === file);
    if (cursor < 0) return;
    this.update({
      cursor,
      top: file === this.files[0] && cursor < 8 ? 0 : cursor,
      anchor: undefined,
    });
  }

  /** A range stays inside its file. */
  moveTo(row: number, top = this.state.get().top): void {
    const { rows } = this;
    const file = rows[this.state.get().anchor ?? -1]?.file;
    const first = file ? rows.findIndex((it) => it.file === file) : 0;
    const last = file ? rows.findLastIndex((it) => it.file === file) : rows.length - 1;
    const cursor = Math.max(first, Math.min(row, last));
    // The last file may have been put at the top, with empty rows after it.
    const total = Math.max(rows.length, this.state.get().top + this.#size.height);
    this.update({ cursor, top: windowTop(top, cursor, this.#size.height, total) });
  }

  /** To the start of the next or previous change or comment. */
  moveToChange(by: 1 | -1): void {
    const subjectOf = (row?: Row) =>
      row?.kind === 'comment' ? row.comment : row?.kind === 'code' && row.code.sign !== ' ';
    const { cursor } = this.state.get();
    const starts = this.rows.flatMap((row, index) =>
      subjectOf(row) && subjectOf(row) !== subjectOf(this.rows[index - 1]) ? index : [],
    );
    const row = nextOf(starts, cursor, by);
    if (row !== undefined) this.#jumpTo(row);
  }

  search(query: string): void {
    this.update({ query, anchor: undefined });
  }

  /** Goes to the next or previous row with a match, round the ends, and says which of how many. */
  findNext(by: 1 | -1): { nth: number; count: number } {
    const { cursor, query } = this.state.get();
    const found = matchesIn(this.rows, query);
    const row = nextOf(found, cursor, by) ?? found.at(by === 1 ? 0 : -1);
    if (row !== undefined) this.#jumpTo(row);
    return { nth: found.indexOf(row ?? -1) + 1, count: found.length };
  }

  /** The comment at the cursor, or a new one on the selected lines, or else on the file. */
  commentAtCursor(): ReviewComment | undefined {
    const { row, file } = this;
    const [first, last] = this.selection;
    if (row?.kind === 'comment' && first === last) return row.comment;
    if (!file) return undefined;
    const selected = this.rows.slice(first, last + 1).flatMap((it) => codeOf(it) ?? []);
    const lines = [...new Set(selected)];
    const kept = lines.filter(({ sign }) => sign !== '-');
    const numbered = kept.length > 0 ? kept : lines;
    return {
      id: randomUUID(),
      path: file.path,
      lines: [numbered[0]?.number ?? 0, numbered.at(-1)?.number ?? 0],
      quote: lines.map(({ sign, code }: CodeLine) => sign + code),
      text: '',
    };
  }

  #jumpTo(row: number): void {
    const { top } = this.state.get();
    const { height } = this.#size;
    this.update({ focus: 'diff' });
    this.moveTo(row, row >= top && row < top + height ? top : row - Math.floor(height / 3));
  }

  /** Makes the rows again, and keeps the cursor on its line and at its height on the screen. */
  #layOut(change: Partial<ReviewState>): void {
    const state = { ...this.state.get(), ...change };
    const { saved, showsRework, cursor, top } = state;
    const { width } = this.#size;
    const before = this.rows[cursor];
    const isAsReviewed = saved.last?.range[1] === this.material.whole.range[1];
    const sent = ((showsRework || isAsReviewed) && saved.last?.comments) || [];
    const head = stacked(
      this.#preface && paragraphs(this.#preface, width),
      headOf(this.material, showsRework, width),
    );
    this.rows = rowsOf(head, this.files, { comments: saved.comments, sent }, width);
    const code = codeOf(before);
    const same = this.rows.findIndex((row) =>
      code ? codeOf(row) === code : before?.file && row.file === before.file,
    );
    const row = same < 0 ? cursor : same;
    this.state.set({ ...state, cursor: row, anchor: undefined });
    this.moveTo(row, top + row - cursor);
  }
}
