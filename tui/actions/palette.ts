import type { Dashboard } from '../dashboard.ts';
import { type Choice, fuzzy } from '../overlays/picker.ts';
import { keyFor } from '../terminal/keymap.ts';
import { faint, keyCap, line, toned } from '../text/line.ts';
import type { Binding, Group } from './binding.ts';
import { runCommand, wordsOf } from './hand-over.ts';

type Command = Choice & { name: string; isAvailable: boolean; isViewOnly: boolean };

/** Lists every action, those that can be done now first, and runs any command of the command line. */
export function openPalette(app: Dashboard, table: Group[]): void {
  const commands = table
    .flatMap(({ bindings }) => bindings)
    .filter(({ modes, keyOnly }) => modes.includes('panes') && !keyOnly)
    .map((binding) => commandOf(app, binding));
  const room = app.nav.room?.room.name;
  app.overlays.pick({
    title: room ? `Commands · ${room}` : 'Commands',
    hint: 'Type a few letters, or any rooms command',
    choices(query) {
      const typed = query.replace(/^rooms /, '');
      const asCommand = {
        label: line(faint('Run '), toned('special', `rooms ${typed}`)),
        run: () => runCommand(app, wordsOf(typed)),
      };
      if (typed !== query) return [asCommand];
      if (query) return [...matching(query, commands), asCommand];
      return commands.toSorted((a, b) => Number(b.isAvailable) - Number(a.isAvailable));
    },
  });
}

/** Letters that are merely in order may match by chance, so they find nothing that changes a room. */
function matching(query: string, commands: Command[]): Command[] {
  const wordsIn = (text: string) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const startsWords = (name: string) =>
    wordsIn(query).every((typed) => wordsIn(name).some((word) => word.startsWith(typed)));
  return fuzzy(query, commands, ({ name }) => name).filter(
    ({ name, isViewOnly }) => isViewOnly || startsWords(name),
  );
}

function commandOf(app: Dashboard, binding: Binding): Command {
  const { label, keywords, keys, where, isViewOnly, resolve } = binding;
  const active = resolve(app);
  const refusal = active ? active.refusal : `It works on ${where}. Select one first.`;
  return {
    name: keywords ? `${label} ${keywords}` : label,
    isViewOnly,
    isAvailable: !refusal,
    label: line(refusal ? faint(`${label}  (${active ? 'not now' : `on ${where}`})`) : label),
    aside: line(keyCap(keyFor(keys[0] ?? ''))),
    run: () => (refusal ? app.status.say(refusal, 'hint') : active?.run('')),
  };
}
