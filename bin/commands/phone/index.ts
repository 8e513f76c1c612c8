import type { CommandGroup } from '../../cli/command.ts';

export const pageGroup: CommandGroup = {
  title: 'Phone',
  commands: {
    serve: () => import('./serve.ts'),
    service: () => import('./service.ts'),
  },
};
