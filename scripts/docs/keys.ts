// docs/keys.md, from the dashboard's action table.
import { isCommandName } from '../../src/base/keys.ts';
import type { Binding, Group } from '../../tui/actions/binding.ts';
import { ACTION_TABLE } from '../../tui/actions/table.ts';

const INTRODUCTION = `# Keys

<!-- Made by \`npm run docs\` from tui/actions/table.ts. Do not edit. -->

The keys of [the dashboard](dashboard.md). Its footer shows those that apply to the selection, and \`?\` lists them all. A key for a room acts on the room of the selected row, and asks which room when there is none.`;

const EDITING = `Text fields also take \`Home\`, \`End\`, \`Alt+←\`, \`Alt+→\`, \`Ctrl+A\`, \`Ctrl+E\`, \`Ctrl+W\`, \`Ctrl+U\` and \`Ctrl+K\`, as a shell does. The mouse wheel moves or scrolls the pane under it, and a click selects a tab, a room or a row, or answers with a card's option. Hold Shift to select text.`;

const REBINDING = `\`keys\` in [the config](configuration.md) replaces a default key, wherever it applies, with one or more of yours. A command that is only in the palette gets a key by its name. Reopen the dashboard to use them.

\`\`\`json
{ "keys": { "Ctrl+Q": "Ctrl+]", "N": "F2", "j": ["j", "Space"], ":sync": "Ctrl+F" } }
\`\`\`

A key is a character, a name from this page, \`Space\`, \`Ctrl\` with a letter, or \`F1\` to \`F12\`. Text fields keep the default when yours is a character. An entry that clashes is ignored, and \`?\` and \`rooms doctor\` name both sides.

On a Russian, Ukrainian or Belarusian layout, keys work by position, except to answer a card or a menu.`;

const isOnlyInPalette = ({ keys }: Binding) => keys.every(isCommandName);

export function keysPage(): string {
  const paletteOnly = ACTION_TABLE.flatMap(({ bindings }) => bindings).filter(isOnlyInPalette);
  return `${[
    INTRODUCTION,
    ...ACTION_TABLE.flatMap(sectionOf),
    '## Only in the palette',
    ['| Name | Does | Works on |', '|---|---|---|', ...paletteOnly.map(rowOf)].join('\n'),
    'Anything else that you type there can be run as a `rooms` command.',
    '## Editing and the mouse',
    EDITING,
    '## Your own keys',
    REBINDING,
  ].join('\n\n')}\n`;
}

function sectionOf({ title, bindings }: Group): string[] {
  const rows = bindings.filter((binding) => !isOnlyInPalette(binding)).map(rowOf);
  if (rows.length === 0) return [];
  return [`## ${title}`, ['| Key | Does | Works on |', '|---|---|---|', ...rows].join('\n')];
}

function rowOf({ shownAs, label, where }: Binding): string {
  const keys = shownAs.split(' ').map((key) => `\`${key}\``);
  return `| ${keys.join(' ')} | ${label} | ${where} |`;
}
