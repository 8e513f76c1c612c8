import type { CommandGroup } from '../../cli/command.ts';

export const talkGroup: CommandGroup = {
  title: 'Other agents',
  commands: {},
};
