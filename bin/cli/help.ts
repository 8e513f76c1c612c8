import type { AnyCommand, LoadedGroup } from './command.ts';
import { COMMON_FLAGS } from './parse.ts';
import { bold, columns, dim, wrap } from './style.ts';
import { spellFlag, usageOf } from './usage.ts';

const FIRST_STEPS = [
  ['rooms demo', 'watch scripted agents work; needs no account'],
  ['rooms do "fix the typo"', 'one small job in this repo'],
  ['rooms new shop "Title" --goal "…" --start', 'a room with a lead'],
  ['rooms', 'the dashboard: who needs you, and why'],
];

export function overview(groups: LoadedGroup[]): string {
  const width = Math.max(
    ...groups.flatMap(({ commands }) => commands.map(([name]) => name.length)),
  );
  const sections = groups.map(({ title, commands }) => {
    const rows = commands.map(([name, { summary }]) => [name.padEnd(width), summary]);
    return `${bold(title)}\n${columns(rows, '  ')}`;
  });
  return [
    wrap(
      `${bold('rooms')} runs teams of Claude Code agents. A room is one project: a lead plans, ` +
        'workers each do one item, and you decide on cards.',
    ),
    `${bold('Start here')}\n${columns(FIRST_STEPS, '  ')}`,
    ...sections,
    dim('`rooms help <command>` gives flags and examples. `.` as the room means this one.'),
  ].join('\n\n');
}

export function helpFor(name: string, command: AnyCommand): string {
  const flags = Object.entries({ ...command.flags, ...COMMON_FLAGS }).map(([key, flag]) => [
    spellFlag(key, flag),
    flag.help,
  ]);
  return [
    `${bold('Usage:')} ${usageOf(name, command)}`,
    wrap([`${command.summary}.`, command.details].filter(Boolean).join(' ')),
    `${bold('Flags')}\n${columns(flags, '  ')}`,
    `${bold('Example')}\n${command.examples.map((example) => `  ${example}`).join('\n')}`,
  ].join('\n\n');
}
