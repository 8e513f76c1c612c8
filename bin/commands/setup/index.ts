import type { CommandGroup } from '../../cli/command.ts';

export const dashboardGroup: CommandGroup = {
  title: 'Dashboard',
  commands: {
    dashboard: () => import('../rooms/dashboard.ts'),
    demo: () => import('../rooms/demo.ts'),
  },
};
