// Forms, pickers, menus and the pager. One at a time covers the panes and takes the focus.
// A review covers them too, and stays beneath any of those that it opens.
import type { Review } from '../review/review.ts';
import { Scroll } from '../state/scroll.ts';
import { Store } from '../state/store.ts';
import type { Line, Lines } from '../text/line.ts';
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

export type Overlay = Form | Picker | Menu | Pager | Review;

const READING_WIDTH = 104;

export class Overlays {
  readonly current: Store<Overlay | undefined> = new Store<Overlay | undefined>(undefined);

  readonly review: Store<Review | undefined> = new Store<Review | undefined>(undefined);

  /** Forms that closed, and whose work was then refused or called off. */
  readonly unsent: Store<Form[]> = new Store<Form[]>([]);

  readonly #drafts = new Map<string, Draft>();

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

  showReview(review: Review): void {
    this.review.set(review);
    this.#open(review);
  }

  /** Closes it, if it is still open, with whatever is over it. */
  closeReview(review: Review): void {
    if (this.review.get() !== review) return;
    this.review.set(undefined);
    this.#open(undefined);
  }

  close(): void {
    if (this.current.get()?.kind === 'review') this.review.set(undefined);
    this.#open(this.review.get());
  }

  /** Closes a form that has done its job. */
  finish(form: Form): void {
    if (this.current.get() === form) this.close();
    this.#drafts.delete(form.spec.title);
  }

  /** Saves a form's text as a draft, such as when what it sent was undone or refused. */
  keepDraft(form: Form): void {
    this.#drafts.set(form.spec.title, form.draft);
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
