// The config's `commands`. What is selected reaches them in variables, so it can never run as code.
import type { Config } from '../../src/base/config.ts';
import { type Keymap, keyNamed } from '../../src/base/keys.ts';
import { printable } from '../../src/base/text.ts';
import type { Dashboard } from '../dashboard.ts';
import { keysFor, nameOf } from '../terminal/keymap.ts';
import { type Binding, bind, type Group } from './binding.ts';
import { handOver, thenWait } from './hand-over.ts';
import { A_WORKTREE, inWorktree, type Selection } from './try-it.ts';

type OwnCommand = Config['commands'][string];

/** Filled as the dashboard opens. */
export const ownCommandKeys: Group = { title: 'Your commands', bindings: [] };

/**
 * Each command's binding has a made-up default key, which the returned keymap rebinds to the
 * owner's. So it can take a key that they have freed. One whose key is taken stays in the palette.
 */
export function bindOwnCommands(
  commands: Config['commands'],
  rebound: Keymap,
  table: Group[],
): { keymap: Keymap; bindings: Binding[]; faults: string[] } {
  const keymap = { ...rebound };
  const faults: string[] = [];
  const bindings: Binding[] = [];
  for (const [index, [label, command]] of Object.entries(commands).entries()) {
    const key = command.key && keyNamed(command.key);
    const rival = [...table.flatMap((group) => group.bindings), ...bindings]
      .filter(({ modes }) => modes.some((mode) => A_WORKTREE.modes?.includes(mode)))
      .find(({ keys }) => keys.some((each) => key && keysFor(each, false, keymap).includes(key)));
    const fault = key
      ? rival && `${nameOf(key)} would be both "${label}" and "${rival.label}". Choose another.`
      : command.key && `"${command.key}" is not a key. Use one such as X, Ctrl+G or F2.`;
    if (fault) faults.push(`commands.${label}.key is ignored: ${fault}`);
    const keys = key && !fault ? [`command${index}`] : [];
    for (const standIn of keys) keymap[standIn] = [key as string];
    bindings.push(
      bind({ keys, label, on: A_WORKTREE, run: (app, it) => run(app, it, label, command) }),
    );
  }
  return { keymap, bindings, faults };
}

function run(app: Dashboard, selection: Selection, label: string, own: OwnCommand): Promise<void> {
  const { view, id = '', place } = selection;
  const selected = {
    SELECTED_ROOM: view.room.name,
    SELECTED_ID: id,
    SELECTED_TITLE: printable(view.room.records.get(id)?.title ?? view.room.title),
    SELECTED_FILE: place?.path ?? '',
    SELECTED_LINE: `${place?.line ?? ''}`,
  };
  return inWorktree(app, selection, ({ cwd, env, warnings }) => {
    const argv = ['sh', '-c', own.run];
    const heading = [`${label}, in ${cwd}`, ...warnings].join('\n');
    return handOver(app, {
      argv: own.wait === false ? argv : thenWait(heading, argv),
      env: { ...env, ...selected },
      cwd,
    });
  });
}
