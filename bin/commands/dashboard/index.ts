import type { CommandGroup } from '../../cli/command.ts';

export const dashboardGroup: CommandGroup = {
  title: 'Dashboard',
  commands: { dashboard: () => import('./dashboard.ts'), demo: () => import('./demo.ts') },
};
