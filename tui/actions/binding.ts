// One binding gives a key its effect, its footer hint, its help and palette rows, and its docs.
import type { Dashboard } from '../dashboard.ts';
import type { Overlay } from '../overlays/overlays.ts';

/** What has the keys: the panes, a card's options, or an overlay. */
export type Mode = 'panes' | 'options' | Overlay['kind'];

/** Where a binding applies, and what it acts on there. */
export type Place<Target> = {
  /** Finishes the sentence "It works on…". Empty for anywhere. */
  name: string;
  modes?: Mode[];
  find(app: Dashboard): Target | undefined;
  /** For when there are several targets and none is selected. */
  chooser?(app: Dashboard): ((run: (target: Target) => unknown) => void) | undefined;
};

type Definition<Target> = {
  /** With none, it is only in the palette. */
  keys?: string[];
  /** The keys as they are shown, where listing them all reads badly. */
  shownAs?: string;
  label: string;
  /** A word or two for the footer. Without one it is not shown there. */
  hint?: string | ((target: Target, app: Dashboard) => string | false | undefined);
  /** The keys in the footer, when only some of them apply. */
  hintKeys?(target: Target): string;
  on: Place<Target>;
  /** It changes nothing but the screen, so it may run from keys that arrive together. */
  harmless?: boolean;
  /** Left out of the palette. */
  keyOnly?: boolean;
  /** Why it cannot be done now. */
  unless?(target: Target, app: Dashboard): string | false | undefined;
  run(app: Dashboard, target: Target, key: string): unknown;
};

/** A binding that applies now. */
export type Offer = {
  hint?: string;
  hintKeys?: string;
  objection?: string;
  run(key: string): unknown;
};

export type Binding = {
  keys: string[];
  shownAs: string;
  label: string;
  where: string;
  modes: Mode[];
  harmless: boolean;
  keyOnly: boolean;
  offer(app: Dashboard): Offer | undefined;
};

export type Group = { title: string; bindings: Binding[] };

export function bind<Target>(definition: Definition<Target>): Binding {
  const { keys = [], label, hint, on, unless, harmless = false, keyOnly = false } = definition;

  function offerFor(app: Dashboard, target: Target): Offer {
    const objection = unless?.(target, app) || undefined;
    return {
      hint: (typeof hint === 'function' ? hint(target, app) : hint) || undefined,
      hintKeys: definition.hintKeys?.(target),
      objection,
      run: (key) =>
        objection ? app.status.say(objection, 'hint') : definition.run(app, target, key),
    };
  }

  function offer(app: Dashboard): Offer | undefined {
    const target = on.find(app);
    if (target !== undefined) return offerFor(app, target);
    const choose = on.chooser?.(app);
    return choose && { run: (key) => choose((chosen) => offerFor(app, chosen).run(key)) };
  }

  const shownAs = definition.shownAs ?? keys.join(' ');
  return {
    keys,
    shownAs,
    label,
    where: on.name,
    modes: on.modes ?? ['panes'],
    harmless,
    keyOnly,
    offer,
  };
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
