// The keys that search a screen of text and step through the matches.
import type { Dashboard } from '../dashboard.ts';
import type { Readable } from '../state/store.ts';
import { type Binding, bind, type Scope } from './binding.ts';

type Found = { nth: number; count: number };

export type Searchable = {
  state: Readable<{ query: string }>;
  search(query: string): void | Promise<void>;
  findNext(by: 1 | -1): Found;
};

type Wording<Target> = {
  /** What is searched: `diff`. */
  noun: string;
  /** Shown in the empty field. */
  hint: string;
  /** Whether the footer has room for the search key now. */
  isHinted?(target: Target): boolean;
};

export function findBindings<Target extends Searchable>(
  on: Scope<Target>,
  { noun, hint, isHinted }: Wording<Target>,
): Binding[] {
  const hasQuery = ({ state }: Target) => state.get().query !== '';

  function ask(app: Dashboard, target: Target): void {
    app.overlays.form({
      title: `Search the ${noun}`,
      verb: 'search',
      docked: true,
      fields: [{ name: 'query', label: '', hint }],
      async submit({ query }) {
        await target.search(query);
        if (query) step(app, target, 1);
      },
    });
  }

  function step(app: Dashboard, target: Target, by: 1 | -1): void {
    const { query } = target.state.get();
    const { nth, count } = target.findNext(by);
    if (query === '') ask(app, target);
    else if (count > 0) app.status.say(`Match ${nth} of ${count}.`);
    else app.status.say(`"${query}" is not in this ${noun}.`, 'hint');
  }

  const common = { on, isViewOnly: true };
  return [
    bind({
      ...common,
      keys: ['/'],
      label: `Search the ${noun}`,
      hint: (target) => (isHinted?.(target) ?? !hasQuery(target)) && 'search',
      run: ask,
    }),
    bind({
      ...common,
      keys: ['n'],
      label: 'Next match',
      hint: (target) => hasQuery(target) && 'next match',
      run: (app, target) => step(app, target, 1),
    }),
    bind({
      ...common,
      keys: ['N'],
      label: 'Previous match',
      run: (app, target) => step(app, target, -1),
    }),
  ];
}
