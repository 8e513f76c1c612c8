// Forms, pickers, menus and the pager. One at a time covers the panes and takes the focus.
// A full screen, such as a review, covers them too, and stays beneath whatever it opens.
import type { Grid } from '../grid/grid.ts';
import type { Review } from '../review/review.ts';
import { Scroll } from '../state/scroll.ts';
import { derive, type Readable, Store } from '../state/store.ts';
import type { Line, Lines } from '../text/line.ts';
import type { Transcript } from '../transcript/transcript.ts';
import { type Draft, Form, type FormSpec } from './form.ts';
import { Picker, type PickerSpec } from './picker.ts';

export type MenuItem = { key: string; label: string; run?(): unknown };
export type Menu = { kind: 'menu'; title: string; text: string; items: MenuItem[] };

export type Page = {
  title: Line;
  badge?: Line;
  lines: Lines;
};

export type Pager = {
  kind: 'pager';
  page(width: number, height: number): Page;
  /** For text that reads badly in long lines. */
  mostWidth: number;
  scroll: Scroll;
  sideways: Store<number>;
};

export type FullScreen = Review | Transcript | Grid;
export type Overlay = Form | Picker | Menu | Pager | FullScreen;

const READING_WIDTH = 104;

export class Overlays {
  readonly current: Store<Overlay | undefined> = new Store<Overlay | undefined>(undefined);

  /** The last is in sight, and closing it goes back to the one before. */
  readonly screens: Store<FullScreen[]> = new Store<FullScreen[]>([]);
  readonly review: Readable<Review | undefined> = derive([this.screens], (screens) =>
    screens.find((screen) => screen.kind === 'review'),
  );

  /** Forms that closed, and whose work was then refused or called off. */
  readonly unsent: Store<Form[]> = new Store<Form[]>([]);

  readonly #drafts = new Map<string, Draft>();
  /** By title. What they were written for may be gone, and then they never open again. */
  readonly #refused = new Map<string, Form>();

  form<const Name extends string>(spec: FormSpec<Name>): void {
    this.#open(new Form(spec as FormSpec, this.#drafts.get(spec.title)));
  }

  pick(spec: PickerSpec): Picker {
    const picker = new Picker(spec);
    this.#open(picker);
    return picker;
  }

  menu(title: string, text: string, items: MenuItem[]): void {
    this.#open({ kind: 'menu', title, text, items });
  }

  /** No comes first, so that a stray Enter does nothing. */
  confirm(title: string, text: string, yes: string, run: () => unknown): void {
    this.menu(title, text, [
      { key: 'n', label: 'No, go back' },
      { key: 'y', label: yes, run },
    ]);
  }

  page(page: Pager['page'], mostWidth: number = READING_WIDTH): void {
    this.#open({
      kind: 'pager',
      page,
      mostWidth,
      scroll: new Scroll(),
      sideways: new Store(0),
    });
  }

  /** It takes the place of any other of its kind. */
  show(screen: FullScreen): void {
    this.screens.set([...this.screens.get().filter(({ kind }) => kind !== screen.kind), screen]);
    this.#open(screen);
  }

  /** Closes it, if it is still open, with whatever is over it. */
  closeReview(review: Review): void {
    const index = this.screens.get().indexOf(review);
    if (index < 0) return;
    this.screens.set(this.screens.get().slice(0, index));
    this.#open(this.screens.get().at(-1));
  }

  close(): void {
    if (this.isOnScreen) this.screens.set(this.screens.get().slice(0, -1));
    this.#open(this.screens.get().at(-1));
  }

  /** True when nothing is open over the panes, or over the full screen that covers them. */
  get isOnScreen(): boolean {
    return this.current.get() === this.screens.get().at(-1);
  }

  /** Closes a form that has done its job. */
  finish(form: Form): void {
    if (this.current.get() === form) this.close();
    this.#drafts.delete(form.spec.title);
    this.#refused.delete(form.spec.title);
  }

  /** Saves a form's text as a draft, such as when what it sent was undone or refused. */
  keepDraft(form: Form): void {
    this.#drafts.set(form.spec.title, form.draft);
  }

  /** For a form whose answer was refused after the undo window. */
  keepRefused(form: Form): void {
    this.keepDraft(form);
    this.#refused.set(form.spec.title, form);
  }

  /** The forms that the owner sent, and whose text reached nobody. */
  get undelivered(): Form[] {
    return [...this.unsent.get(), ...this.#refused.values()].filter(({ words }) => words);
  }

  keepUnsent(form: Form, error?: string): void {
    form.showError(error);
    this.unsent.set([...this.unsent.get(), form]);
  }

  dropUnsent(form: Form): void {
    this.unsent.set(this.unsent.get().filter((other) => other !== form));
  }

  /** Opens the oldest of that title as it was, unless that would overwrite a draft. */
  reopenUnsent(title: string): boolean {
    const form = this.unsent.get().find(({ spec }) => spec.title === title);
    if (!form || this.#drafts.get(title)?.[0]) return false;
    this.dropUnsent(form);
    this.#open(form);
    return true;
  }

  #open(overlay: Overlay | undefined): void {
    const before = this.current.get();
    if (before?.kind === 'form') this.keepDraft(before);
    this.current.set(overlay);
  }
}
