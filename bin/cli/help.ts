import { RETURN_KEY, returnKeyIn } from '../../src/base/keys.ts';
import type { Home } from '../../src/record/home.ts';
import type { AnyCommand, LoadedGroup } from './command.ts';
import { COMMON_FLAGS } from './parse.ts';
import { bold, columns, dim, wrap } from './style.ts';
import { spellFlag, usageOf } from './usage.ts';

/** What an owner uses daily, in the order of a day's work. */
const EVERYDAY = [
  'dashboard',
  'do',
  'new',
  'inbox',
  'diff',
  'answer',
  'status',
  'tell',
  'chat',
  'digest',
  'up',
  'serve',
];

/** What leads, workers and their programs run. An owner may, but seldom needs to. */
const FOR_AGENTS = [
  ...['add', 'spawn', 'log', 'need', 'done', 'ask', 'withdraw', 'prd', 'rf', 'brief'],
  ...['lead', 'join', 'leave', 'whoami', 'exclusive', 'statusline', 'mcp'],
];

export function overview(groups: LoadedGroup[]): string {
  const commands = new Map(groups.flatMap((group) => group.commands));
  const width = Math.max(...[...commands.keys()].map((name) => name.length));
  const section = (title: string, names: string[]) => {
    const rows = names.map((name) => [name.padEnd(width), commands.get(name)?.summary ?? '']);
    return `${bold(title)}\n${columns(rows, '  ')}`;
  };
  const isRare = (name: string) => !EVERYDAY.includes(name) && !FOR_AGENTS.includes(name);
  const rare = groups.map(({ title, commands }) =>
    section(`Less often: ${title.toLowerCase()}`, commands.map(([name]) => name).filter(isRare)),
  );
  return [
    wrap(
      `${bold('rooms')} runs teams of Claude Code agents. A room is one job or project: agents do ` +
        'the work, and you decide on cards.',
    ),
    section('Every day', EVERYDAY),
    wrap(
      'New here? `rooms demo` needs no account. Then try `rooms do "Fix the typo"` in a repo. ' +
        '`rooms help <command>` gives flags and examples.',
    ),
    ...rare,
    section('Mostly run by agents', FOR_AGENTS),
    dim('`.` as the room means this one.'),
  ].join('\n\n');
}

/** @param homeOf Called only for a command whose help names a key, which the config may rebind. */
export async function helpFor(
  name: string,
  command: AnyCommand,
  homeOf: () => Promise<Home>,
): Promise<string> {
  const details = command.details?.includes(RETURN_KEY)
    ? command.details.replaceAll(RETURN_KEY, await returnKeyOf(homeOf))
    : command.details;
  const flags = Object.entries({ ...command.flags, ...COMMON_FLAGS }).map(([key, flag]) => [
    spellFlag(key, flag),
    flag.help,
  ]);
  return [
    `${bold('Usage:')} ${usageOf(name, command)}`,
    wrap([`${command.summary}.`, details].filter(Boolean).join(' ')),
    `${bold('Flags')}\n${columns(flags, '  ')}`,
    `${bold('Example')}\n${command.examples.map((example) => `  ${example}`).join('\n')}`,
  ].join('\n\n');
}

async function returnKeyOf(homeOf: () => Promise<Home>): Promise<string> {
  try {
    return returnKeyIn((await homeOf()).config().keys);
  } catch {
    // Help must work with a broken config too.
    return RETURN_KEY;
  }
}
