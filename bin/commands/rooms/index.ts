import type { CommandGroup } from '../../cli/command.ts';

export const recordGroups: CommandGroup[] = [
  {
    title: 'Rooms',
    commands: {
      new: () => import('./new.ts'),
      status: () => import('./status.ts'),
      show: () => import('./show.ts'),
      edit: () => import('./edit.ts'),
      set: () => import('./set.ts'),
      tell: () => import('./tell.ts'),
      messages: () => import('./messages.ts'),
      digest: () => import('./digest.ts'),
      pause: () => import('./pause.ts'),
      resume: () => import('./resume.ts'),
      close: () => import('./close.ts'),
      reopen: () => import('./reopen.ts'),
    },
  },
  {
    title: 'Cards',
    commands: {
      inbox: () => import('../cards/inbox.ts'),
      ask: () => import('../cards/ask.ts'),
      answer: () => import('../cards/answer.ts'),
      withdraw: () => import('../cards/withdraw.ts'),
      prd: () => import('../cards/prd.ts'),
      rf: () => import('../cards/rf.ts'),
      brief: () => import('../cards/brief.ts'),
    },
  },
  {
    title: 'Items',
    commands: {
      add: () => import('../items/add.ts'),
      log: () => import('../items/log.ts'),
      need: () => import('../items/need.ts'),
      done: () => import('../items/done.ts'),
      drop: () => import('../items/drop.ts'),
    },
  },
];

export const setupGroup: CommandGroup = {
  title: 'Set-up',
  commands: {
    init: () => import('../setup/init.ts'),
    install: () => import('../setup/install.ts'),
    doctor: () => import('../setup/doctor.ts'),
    completion: () => import('../setup/completion.ts'),
    sweep: () => import('../setup/sweep.ts'),
    help: () => import('../setup/help.ts'),
    version: () => import('../setup/version.ts'),
  },
};
