// The command table. Help, completion and the command reference are all made from it.
import { refuse } from '../../src/base/errors.ts';
import { didYouMean } from '../../src/base/text.ts';
import type { AnyCommand, CommandGroup, LoadedGroup } from '../cli/command.ts';

/** Each group is one folder here, and one in src/actions. */
const GROUPS: CommandGroup[] = [
  {
    title: 'Rooms',
    commands: {
      dashboard: () => import('./rooms/dashboard.ts'),
      demo: () => import('./rooms/demo.ts'),
      do: () => import('./rooms/do.ts'),
      new: () => import('./rooms/new.ts'),
      status: () => import('./rooms/status.ts'),
      show: () => import('./rooms/show.ts'),
      path: () => import('./rooms/path.ts'),
      edit: () => import('./rooms/edit.ts'),
      set: () => import('./rooms/set.ts'),
      tell: () => import('./rooms/tell.ts'),
      messages: () => import('./rooms/messages.ts'),
      digest: () => import('./rooms/digest.ts'),
      pause: () => import('./rooms/pause.ts'),
      resume: () => import('./rooms/resume.ts'),
      close: () => import('./rooms/close.ts'),
      reopen: () => import('./rooms/reopen.ts'),
      delete: () => import('./rooms/delete.ts'),
    },
  },
  {
    title: 'Cards',
    commands: {
      inbox: () => import('./cards/inbox.ts'),
      ask: () => import('./cards/ask.ts'),
      answer: () => import('./cards/answer.ts'),
      withdraw: () => import('./cards/withdraw.ts'),
      allowed: () => import('./cards/allowed.ts'),
      prd: () => import('./cards/prd.ts'),
      rf: () => import('./cards/rf.ts'),
      brief: () => import('./cards/brief.ts'),
    },
  },
  {
    title: 'Items',
    commands: {
      add: () => import('./items/add.ts'),
      log: () => import('./items/log.ts'),
      need: () => import('./items/need.ts'),
      done: () => import('./items/done.ts'),
      drop: () => import('./items/drop.ts'),
    },
  },
  {
    title: 'Sessions',
    commands: {
      spawn: () => import('./sessions/spawn.ts'),
      chat: () => import('./sessions/chat.ts'),
      ls: () => import('./sessions/ls.ts'),
      attach: () => import('./sessions/attach.ts'),
      peek: () => import('./sessions/peek.ts'),
      tail: () => import('./sessions/tail.ts'),
      state: () => import('./sessions/state.ts'),
      send: () => import('./sessions/send.ts'),
      interrupt: () => import('./sessions/interrupt.ts'),
      stop: () => import('./sessions/stop.ts'),
      restart: () => import('./sessions/restart.ts'),
      open: () => import('./sessions/open.ts'),
      up: () => import('./sessions/up.ts'),
      down: () => import('./sessions/down.ts'),
      lead: () => import('./sessions/lead.ts'),
      whoami: () => import('./sessions/whoami.ts'),
      statusline: () => import('./sessions/statusline.ts'),
    },
  },
  {
    title: 'Merging',
    commands: {
      diff: () => import('./merging/diff.ts'),
      review: () => import('./merging/review.ts'),
      merge: () => import('./merging/merge.ts'),
      revert: () => import('./merging/revert.ts'),
      sync: () => import('./merging/sync.ts'),
      land: () => import('./merging/land.ts'),
      pr: () => import('./merging/pr.ts'),
      prune: () => import('./merging/prune.ts'),
      exclusive: () => import('./merging/exclusive.ts'),
    },
  },
  {
    title: 'Other agents',
    commands: {
      connect: () => import('./agents/connect.ts'),
      join: () => import('./agents/join.ts'),
      leave: () => import('./agents/leave.ts'),
      mcp: () => import('./agents/mcp.ts'),
    },
  },
  {
    title: 'Phone',
    commands: {
      serve: () => import('./phone/serve.ts'),
      service: () => import('./phone/service.ts'),
    },
  },
  {
    title: 'Other machines',
    commands: {
      targets: () => import('./machines/targets.ts'),
      invite: () => import('./machines/invite.ts'),
    },
  },
  {
    title: 'Set-up',
    commands: {
      init: () => import('./setup/init.ts'),
      install: () => import('./setup/install.ts'),
      setup: () => import('./setup/setup.ts'),
      check: () => import('./setup/check.ts'),
      doctor: () => import('./setup/doctor.ts'),
      completion: () => import('./setup/completion.ts'),
      sweep: () => import('./setup/sweep.ts'),
      help: () => import('./setup/help.ts'),
      version: () => import('./setup/version.ts'),
    },
  },
];

export function commandNames(): string[] {
  return GROUPS.flatMap(({ commands }) => Object.keys(commands));
}

export async function loadCommand(name: string): Promise<AnyCommand> {
  const load = GROUPS.find(({ commands }) => Object.hasOwn(commands, name))?.commands[name];
  if (load) return (await load()).default;
  const hint = didYouMean(name, commandNames()) || ' `rooms help` lists them.';
  return refuse(`No command "${name}".${hint}`, 'usage');
}

export async function loadGroups(): Promise<LoadedGroup[]> {
  const named = async (name: string): Promise<[string, AnyCommand]> => [
    name,
    await loadCommand(name),
  ];
  return Promise.all(
    GROUPS.map(async ({ title, commands }) => ({
      title,
      commands: await Promise.all(Object.keys(commands).map(named)),
    })),
  );
}
