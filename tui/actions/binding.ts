// One binding gives a key its effect, its footer hint, its help and palette rows, and its docs.

import type { Dashboard } from '../dashboard.ts';
import type { Overlay } from '../overlays/overlays.ts';
import { keyListFor } from '../terminal/keymap.ts';

/** What has the focus: the panes, a card's options, an agent's own session, or an overlay. */
export type Mode = 'panes' | 'options' | 'attached' | Overlay['kind'];

/** Where a binding applies, and what it acts on there. */
export type Scope<Target> = {
  /** Finishes the sentence "It works on…". Empty for anywhere. */
  name: string;
  modes?: Mode[];
  find(app: Dashboard): Target | undefined;
  /** For when there are several targets and none is selected. */
  chooser?(app: Dashboard): ((run: (target: Target) => unknown) => void) | undefined;
};

type BindingDefinition<Target> = {
  /**
   * The defaults, which `run` gets whatever the owner rebound. One that is only in the palette has a
   * name here, such as `:sync`, by which the config can give it a key.
   */
  keys: string[];
  /** The keys as they are shown, where listing them all reads badly. */
  shownAs?: string;
  label: string;
  /** Other words by which the palette finds it. */
  keywords?: string;
  /** A word or two for the footer. Without one it is not shown there. */
  hint?: string | ((target: Target, app: Dashboard) => string | false | undefined);
  /** Its hint is the next step for the selection, so the footer always makes room for it. */
  isNextStep?: boolean;
  /** The keys in the footer, when only some of them apply. */
  hintKeys?(target: Target): string;
  on: Scope<Target>;
  /** It changes nothing but the screen, so it may run from keys that arrive together. */
  isViewOnly?: boolean;
  /** It moves on and saves a mark, so it may run from keys that arrive together if all of them move. */
  isRepeatable?: boolean;
  /** It answers, so its hint is dim while the guard has the answer keys off. */
  isGuarded?: boolean;
  /** Left out of the palette. */
  keyOnly?: boolean;
  /** Why it cannot be done now. */
  unless?(target: Target, app: Dashboard): string | false | undefined;
  run(app: Dashboard, target: Target, key: string): unknown;
};

/** A binding that applies now. */
export type ActiveBinding = {
  hint?: string;
  hintKeys?: string;
  isNextStep?: boolean;
  isGuarded?: boolean;
  refusal?: string;
  run(key: string): unknown;
};

export type Binding = {
  keys: string[];
  shownAs: string;
  label: string;
  keywords?: string;
  where: string;
  modes: Mode[];
  isViewOnly: boolean;
  isRepeatable: boolean;
  keyOnly: boolean;
  resolve(app: Dashboard): ActiveBinding | undefined;
};

export type Group = {
  title: string;
  bindings: Binding[];
  /** Its screen lists these keys itself, so the main help need not. */
  hasOwnHelp?: boolean;
};

export function bind<Target>(definition: BindingDefinition<Target>): Binding {
  const { keys, label, hint, on, unless, isViewOnly = false, keyOnly = false } = definition;

  function activeFor(app: Dashboard, target: Target): ActiveBinding {
    const refusal = unless?.(target, app) || undefined;
    return {
      hint: (typeof hint === 'function' ? hint(target, app) : hint) || undefined,
      hintKeys: definition.hintKeys?.(target),
      isNextStep: definition.isNextStep,
      isGuarded: definition.isGuarded,
      refusal,
      run: (key) => (refusal ? app.status.say(refusal, 'hint') : definition.run(app, target, key)),
    };
  }

  function resolve(app: Dashboard): ActiveBinding | undefined {
    const target = on.find(app);
    if (target !== undefined) return activeFor(app, target);
    const choose = on.chooser?.(app);
    return choose && { run: (key) => choose((chosen) => activeFor(app, chosen).run(key)) };
  }

  const shownAs = definition.shownAs ?? keys.join(' ');
  return {
    keys,
    shownAs,
    label,
    keywords: definition.keywords,
    where: on.name,
    modes: on.modes ?? ['panes'],
    isViewOnly,
    isRepeatable: definition.isRepeatable ?? false,
    keyOnly,
    resolve,
  };
}

export function isTyping(mode: Mode): boolean {
  return mode === 'form' || mode === 'picker';
}

/** A binding's keys as the owner has them. Empty when it has none. */
export function shownKeys({ shownAs, modes }: Binding): string {
  return keyListFor(shownAs, modes.every(isTyping));
}

export function modeOf({ overlays, nav }: Dashboard): Mode {
  return overlays.current.get()?.kind ?? (nav.option.get() === undefined ? 'panes' : 'options');
}

/** Runs what a key or a choice does. Whatever goes wrong becomes a line in the status bar. */
export async function attempt({ status }: Dashboard, run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    status.fail(error);
  }
}
