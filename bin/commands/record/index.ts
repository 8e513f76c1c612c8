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
      inbox: () => import('./inbox.ts'),
      ask: () => import('./ask.ts'),
      answer: () => import('./answer.ts'),
      withdraw: () => import('./withdraw.ts'),
      prd: () => import('./prd.ts'),
      rf: () => import('./rf.ts'),
      brief: () => import('./brief.ts'),
    },
  },
  {
    title: 'Items',
    commands: {
      add: () => import('./add.ts'),
      log: () => import('./log.ts'),
      need: () => import('./need.ts'),
      done: () => import('./done.ts'),
      drop: () => import('./drop.ts'),
    },
  },
];

export const setupGroup: CommandGroup = {
  title: 'Set-up',
  commands: {
    init: () => import('./init.ts'),
    install: () => import('./install.ts'),
    doctor: () => import('./doctor.ts'),
    completion: () => import('./completion.ts'),
    sweep: () => import('./sweep.ts'),
    help: () => import('./help.ts'),
    version: () => import('./version.ts'),
  },
};
