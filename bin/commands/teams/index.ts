import type { CommandGroup } from '../../cli/command.ts';

export const teamsGroup: CommandGroup = {
  title: 'Teams and merging',
  commands: {},
};
