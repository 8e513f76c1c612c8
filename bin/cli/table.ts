// The command table. Help, completion and the command reference are all made from it.
import { refuse } from '../../src/base/errors.ts';
import { didYouMean } from '../../src/base/text.ts';
import { dashboardGroup } from '../commands/dashboard/index.ts';
import { pageGroup } from '../commands/page/index.ts';
import { recordGroups, setupGroup } from '../commands/record/index.ts';
import { remoteGroup } from '../commands/remote/index.ts';
import { sessionsGroup } from '../commands/sessions/index.ts';
import { talkGroup } from '../commands/talk/index.ts';
import { teamsGroup } from '../commands/teams/index.ts';
import type { AnyCommand, CommandGroup } from './command.ts';

export const GROUPS: CommandGroup[] = [
  dashboardGroup,
  ...recordGroups,
  sessionsGroup,
  teamsGroup,
  talkGroup,
  pageGroup,
  remoteGroup,
  setupGroup,
];

export function commandNames(): string[] {
  return GROUPS.flatMap(({ commands }) => Object.keys(commands));
}

export async function loadCommand(name: string): Promise<AnyCommand> {
  const load = GROUPS.find(({ commands }) => Object.hasOwn(commands, name))?.commands[name];
  if (load) return (await load()).default;
  const hint = didYouMean(name, commandNames()) || ' `rooms help` lists them.';
  return refuse(`No command "${name}".${hint}`, 'usage');
}

export async function loadGroups(): Promise<{ title: string; commands: [string, AnyCommand][] }[]> {
  const named = async (name: string): Promise<[string, AnyCommand]> => [
    name,
    await loadCommand(name),
  ];
  return Promise.all(
    GROUPS.map(async ({ title, commands }) => ({
      title,
      commands: await Promise.all(Object.keys(commands).map(named)),
    })),
  );
}
