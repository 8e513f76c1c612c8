// The command table. Help, completion and the command reference are all made from it.
import { refuse } from '../../src/base/errors.ts';
import { didYouMean } from '../../src/base/text.ts';
import type { AnyCommand, CommandGroup } from '../cli/command.ts';
import { talkGroup } from './agents/index.ts';
import { remoteGroup } from './machines/index.ts';
import { teamsGroup } from './merging/index.ts';
import { pageGroup } from './phone/index.ts';
import { recordGroups, setupGroup } from './rooms/index.ts';
import { sessionsGroup } from './sessions/index.ts';
import { dashboardGroup } from './setup/index.ts';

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
