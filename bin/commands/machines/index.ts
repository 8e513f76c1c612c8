import type { CommandGroup } from '../../cli/command.ts';

export const remoteGroup: CommandGroup = {
  title: 'Other machines',
  commands: {
    targets: () => import('./targets.ts'),
    invite: () => import('./invite.ts'),
  },
};
