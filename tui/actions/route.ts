// The one path from the terminal's input to the action table.
import type { Dashboard } from '../dashboard.ts';
import { EDIT_KEYS } from '../overlays/text-edit.ts';
import { type Input, isCharacter } from '../terminal/input.ts';
import { keyFor, keysFor } from '../terminal/keymap.ts';
import { isOtherScript, latinKeyAt, switchLayout } from '../terminal/layouts.ts';
import { attempt, type Binding, isTyping, type Mode, modeOf } from './binding.ts';
import { bindingsIn } from './table.ts';

const WHEEL_ROWS = 3;

/** @param inputs What arrived in one read. Several keys at once are a paste, or a held key. */
export function routeInput(app: Dashboard, inputs: Input[]): void {
  const keys = inputs.flatMap((input) => (input.kind === 'key' ? [input.key] : []));
  const burst = keys.length > 1 ? keys : undefined;
  for (const input of inputs) {
    if (input.kind === 'paste') paste(app, input.text);
    else if (input.kind === 'click' || input.kind === 'wheel') point(app, input);
    else if (input.kind === 'key' && !press(app, input.key, burst)) return;
  }
}

/** False when the rest of a burst should be dropped. */
function press(app: Dashboard, typed: string, burst: string[] | undefined): boolean {
  const mode = modeOf(app);
  const field = fieldOf(app);
  const asTyped = boundTo(typed, mode);
  const isForeign = !field && asTyped.length === 0 && isOtherScript(typed);
  // A menu shows its letters, and one that only looks the same must not choose another.
  const pressed = (isForeign && mode !== 'menu' && latinKeyAt(typed)) || typed;
  const bound = pressed === typed ? asTyped : boundTo(pressed, mode);
  app.guard.noteKey(typed, isForeign);
  app.status.clear();
  for (const { binding, key } of bound) {
    const active = binding.resolve(app);
    if (!active) continue;
    if (burst && !field && !runsIn(burst, binding, mode)) return ignoreBurst(app);
    void attempt(app, () => active.run(key));
    return true;
  }
  // Of the bindings that share a key, the last is the most general.
  const where = bound.at(-1)?.binding.where;
  if (field) field.press(editKey(typed));
  else if (burst) return ignoreBurst(app);
  else if (isForeign) app.status.say(`Nothing done: ${switchLayout(typed)}`, 'hint');
  else if (mode === 'options')
    app.status.say(`The options have the keys. ${keyFor('Esc')} leaves them.`, 'hint');
  else if (where) app.status.say(`${typed} works on ${where}. Select one first.`, 'hint');
  return true;
}

/** Pasted text has spaces too, so a repeatable key counts only among keys that move. */
function runsIn(burst: string[], binding: Binding, mode: Mode): boolean {
  const moves = (key: string) =>
    boundTo(key, mode).some((it) => it.binding.isViewOnly || it.binding.isRepeatable);
  return binding.isViewOnly || (binding.isRepeatable && [...new Set(burst)].every(moves));
}

/** The bindings that a key runs, each with the default key that it stands for there. */
function boundTo(pressed: string, mode: Mode): { binding: Binding; key: string }[] {
  return bindingsIn(mode).flatMap((binding) => {
    const key = binding.keys.find((each) => keysFor(each, isTyping(mode)).includes(pressed));
    return key ? [{ binding, key }] : [];
  });
}

function editKey(pressed: string): string {
  if (isCharacter(pressed)) return pressed;
  return EDIT_KEYS.find((key) => keysFor(key, true).includes(pressed)) ?? '';
}

function paste(app: Dashboard, text: string): void {
  const field = fieldOf(app);
  if (field) field.insert(text);
  else ignoreBurst(app);
}

function ignoreBurst({ guard, status, overlays }: Dashboard): false {
  guard.awaitQuiet();
  const kind = overlays.screens.get().at(-1)?.kind;
  const writing = kind ? [kind === 'review' ? 'c' : 't'] : ['n', 't'];
  const keys = writing.map((key) => keyFor(key)).join(' or ');
  const advice = `Press ${keys} first to write.`;
  status.say(`That looked like pasted text, so it did nothing. ${advice}`, 'hint');
  return false;
}

function fieldOf({ overlays }: Dashboard) {
  const overlay = overlays.current.get();
  return overlay?.kind === 'form' || overlay?.kind === 'picker' ? overlay : undefined;
}

function point(app: Dashboard, input: Extract<Input, { kind: 'click' | 'wheel' }>): void {
  const hasOverlay = app.overlays.current.get() !== undefined;
  const region = app.pointer.regionAt(input, input.kind, hasOverlay);
  if (!region) return;
  app.nav.option.set(undefined);
  if (input.kind === 'wheel') {
    region.wheel?.(input.by * WHEEL_ROWS);
    return;
  }
  // To the guard, a double click is a held key.
  app.guard.noteKey(`click on row ${input.y}`);
  app.status.clear();
  region.click?.({ x: input.x - region.rect.x, y: input.y - region.rect.y });
}
