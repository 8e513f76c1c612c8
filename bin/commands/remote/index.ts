import type { CommandGroup } from '../../cli/command.ts';

export const remoteGroup: CommandGroup = {
  title: 'Other machines',
  commands: {},
};
