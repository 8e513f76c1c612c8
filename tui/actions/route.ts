// The one path from the terminal's input to the action table.
import type { Dashboard } from '../dashboard.ts';
import type { Input } from '../terminal/input.ts';
import { attempt, modeOf } from './binding.ts';
import { bindingsIn } from './table.ts';

const WHEEL_ROWS = 3;
const PASTE_IGNORED =
  'That looked like pasted text, so it did nothing. Press n or t first to write.';

/** @param inputs What arrived in one read. Several keys at once are a paste, or a held key. */
export function routeInput(app: Dashboard, inputs: Input[]): void {
  const isBurst = inputs.filter(({ kind }) => kind === 'key').length > 1;
  for (const input of inputs) {
    if (input.kind === 'paste') paste(app, input.text);
    else if (input.kind === 'click' || input.kind === 'wheel') point(app, input);
    else if (input.kind === 'key' && !press(app, input.key, isBurst)) return;
  }
}

/** False when the rest of a burst should be dropped. */
function press(app: Dashboard, key: string, isBurst: boolean): boolean {
  app.guard.noteKey(key);
  app.status.clear();
  const bound = bindingsIn(modeOf(app)).filter(({ keys }) => keys.includes(key));
  const field = fieldOf(app);
  for (const binding of bound) {
    const active = binding.resolve(app);
    if (!active) continue;
    if (isBurst && !binding.isViewOnly && !field) return ignoreBurst(app);
    void attempt(app, () => active.run(key));
    return true;
  }
  if (field) field.press(key);
  else if (isBurst) return ignoreBurst(app);
  else if (modeOf(app) === 'options')
    app.status.say('The options have the keys. Esc leaves them.', 'hint');
  else if (bound[0]?.where)
    app.status.say(`${key} works on ${bound[0].where}. Select one first.`, 'hint');
  return true;
}

function paste(app: Dashboard, text: string): void {
  const field = fieldOf(app);
  if (field) field.insert(text);
  else ignoreBurst(app);
}

function ignoreBurst({ guard, status }: Dashboard): false {
  guard.awaitQuiet();
  status.say(PASTE_IGNORED, 'hint');
  return false;
}

function fieldOf({ overlays }: Dashboard) {
  const overlay = overlays.current.get();
  return overlay?.kind === 'form' || overlay?.kind === 'picker' ? overlay : undefined;
}

function point(app: Dashboard, input: Extract<Input, { kind: 'click' | 'wheel' }>): void {
  const region = app.pointer.regionAt(input, app.overlays.current.get() !== undefined);
  if (!region) return;
  app.nav.option.set(undefined);
  if (input.kind === 'wheel') region.wheel?.(input.by * WHEEL_ROWS);
  else region.click?.({ x: input.x - region.rect.x, y: input.y - region.rect.y });
}
