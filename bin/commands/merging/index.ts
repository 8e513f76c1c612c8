import type { CommandGroup } from '../../cli/command.ts';

export const teamsGroup: CommandGroup = {
  title: 'Teams and merging',
  commands: {
    do: () => import('../rooms/do.ts'),
    diff: () => import('./diff.ts'),
    review: () => import('./review.ts'),
    merge: () => import('./merge.ts'),
    revert: () => import('./revert.ts'),
    sync: () => import('./sync.ts'),
    land: () => import('./land.ts'),
    prune: () => import('./prune.ts'),
    check: () => import('../setup/check.ts'),
    exclusive: () => import('./exclusive.ts'),
  },
};
