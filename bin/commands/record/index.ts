import type { CommandGroup } from '../../cli/command.ts';

export const recordGroups: CommandGroup[] = [];
export const setupGroup: CommandGroup = { title: 'Set-up', commands: {} };
