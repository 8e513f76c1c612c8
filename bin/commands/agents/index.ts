import type { CommandGroup } from '../../cli/command.ts';

export const talkGroup: CommandGroup = {
  title: 'Other agents',
  commands: {
    connect: () => import('./connect.ts'),
    join: () => import('./join.ts'),
    leave: () => import('./leave.ts'),
    mcp: () => import('./mcp.ts'),
  },
};
