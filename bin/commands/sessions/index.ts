import type { CommandGroup } from '../../cli/command.ts';

export const sessionsGroup: CommandGroup = {
  title: 'Sessions',
  commands: {
    spawn: () => import('./spawn.ts'),
    chat: () => import('./chat.ts'),
    ls: () => import('./ls.ts'),
    attach: () => import('./attach.ts'),
    peek: () => import('./peek.ts'),
    tail: () => import('./tail.ts'),
    state: () => import('./state.ts'),
    send: () => import('./send.ts'),
    interrupt: () => import('./interrupt.ts'),
    stop: () => import('./stop.ts'),
    restart: () => import('./restart.ts'),
    open: () => import('./open.ts'),
    up: () => import('./up.ts'),
    down: () => import('./down.ts'),
    lead: () => import('./lead.ts'),
    whoami: () => import('./whoami.ts'),
    statusline: () => import('./statusline.ts'),
  },
};
