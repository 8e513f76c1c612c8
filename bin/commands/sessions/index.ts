import type { CommandGroup } from '../../cli/command.ts';

export const sessionsGroup: CommandGroup = {
  title: 'Sessions',
  commands: {},
};
