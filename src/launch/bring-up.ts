// The one path by which any member starts or resumes.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Pane } from '../../tmux/panes.ts';
import { adapterOf, DEFAULT_BACKEND, unenforcedRules } from '../agents/registry.ts';
import type { Context } from '../change/context.ts';
import { requestSweep } from '../change/sweep-request.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import { removeRemoteWorktree } from '../remote/targets/sync.ts';
import type { Session } from '../room/activity.ts';
import { hearingOf } from '../seats/replies.ts';
import { hasRun, transition } from '../sessions/life.ts';
import {
  type Choices,
  forgetMember,
  type Member,
  readMember,
  recordEvent,
  saveMember,
} from '../sessions/member.ts';
import { type Observation, observeOne } from '../sessions/observe.ts';
import { endProgram } from '../sessions/pane.ts';
import { canResume, checkTmux, startProgram, untilUp } from '../sessions/start.ts';
import { LOCAL } from '../sessions/targets.ts';
import { downFile } from '../state/files/members.ts';
import { configuredMode, launchSpecFor, requireModeAllowed, startFor } from './choices.ts';
import { kickoffFor, type StartReason } from './kickoff.ts';
import type { LaunchSpec } from './member-spec.ts';
import { permissionsFor } from './permissions.ts';

/** `restarted` is a new conversation where the old one was wanted, and could not be had. */
type StartOutcome = 'started' | 'resumed' | 'restarted' | 'running' | 'queued';
export type Started = Session & { outcome: StartOutcome; cwd: string; branch?: string };

export type StartOptions = StartReason & {
  choices?: Choices;
  fresh?: boolean;
  force?: boolean;
  /** The program that still runs there. It is ended only when the new one is ready to start. */
  replacing?: { pane: Pane; politely: boolean };
};

export function asRunning({ session, member }: Observation): Started {
  return { ...session, outcome: 'running', cwd: member.cwd };
}

/** Starts a member. A failure leaves all as it was. Hold its launch lock. */
export async function bringUp(
  context: Context,
  before: Member,
  options: StartOptions = {},
): Promise<Started> {
  const { home } = context;
  const wanted = transition(before, { type: 'setUpBegan', choices: options.choices });
  const { choices } = wanted;
  let spec: LaunchSpec | undefined;
  try {
    await saveMember(home, wanted);
    await checkTmux(home, { ...wanted, target: choices.target ?? wanted.target });
    spec = await launchSpecFor(context, wanted, options.force);
    requireModeAllowed(context, options.choices?.permissionMode, configuredMode(context, spec));
    const target = choices.target ?? spec.target ?? LOCAL;
    if (target !== LOCAL) {
      const { specOnTarget } = await import('../remote/targets/launch-spec.ts');
      spec = await specOnTarget(context, { ...wanted, target }, spec);
    }
    const started = await launchWith(context, wanted, spec, options);
    if (context.actor.kind !== 'sweep') downFile(home, before.room).remove();
    requestSweep(context);
    return started;
  } catch (error) {
    await undoStart(home, before);
    await spec?.undo();
    await removeRemoteWorktree(context, before.room, before.name);
    throw error;
  }
}

async function launchWith(context: Context, last: Member, spec: LaunchSpec, options: StartOptions) {
  const { home } = context;
  const { room, name, choices } = last;
  const member: Member = {
    ...last,
    cwd: spec.cwd,
    backend: choices.backend ?? spec.backend ?? DEFAULT_BACKEND,
    target: choices.target ?? spec.target ?? LOCAL,
  };
  const unenforced = unenforcedRules(home.config(), member, spec.permissions);
  if (unenforced) context.progress(`warning: ${unenforced}`);
  const wantsResume = !options.fresh && last.conversation !== undefined;
  const resumes = wantsResume && member.backend === last.backend && (await canResume(home, member));
  const mailbox = new Mailbox(home, room, name);
  await mailbox.open(await hearingOf(home, member));
  mkdirSync(join(home.root, room, 'notes'), { recursive: true });

  const mail = await mailForPrompt(home, member, mailbox);
  const hasMail = mail ? mail.more : mailbox.hasMail();
  const scene = { resumes, hasMail, mail: mail?.text, opening: spec.kickoff };
  const usual = startFor(context, member, spec);
  const start = {
    ...usual,
    permissions: await permissionsFor(home, member, spec, usual.permissionMode),
    resume: resumes ? last.conversation?.id : undefined,
    oneShot: options.oneShot,
    replaces: options.replacing !== undefined,
    kickoff: await kickoffFor(home, last, { ...options, ...scene }),
  };
  // The last run's leftovers, such as a server that holds a port, would block this run.
  const { pane, politely } = options.replacing ?? {};
  const clearWay = () => endProgram(home, last, pane, { politely, keepPane: true });
  const launched = await startProgram(home, member, start, {
    bySweep: context.actor.kind === 'sweep',
    bySpawn: options.onceUp !== undefined,
    clearWay,
  });
  const { session } = await untilUp(home, launched);
  if (mail) {
    await mailbox.confirm();
    await recordEvent(home, member, { type: 'modelAnswered', at: Date.now() });
  }
  await options.onceUp?.(session);
  await recordEvent(home, member, { type: 'setUpEnded' });
  const anew = wantsResume ? 'restarted' : 'started';
  const outcome: StartOutcome = resumes ? 'resumed' : anew;
  return { ...session, outcome, cwd: spec.cwd, branch: spec.branch };
}

/** A worker with no hooks hears only its first prompt, so what waits for it goes there. */
async function mailForPrompt(home: Home, member: Member, mailbox: Mailbox) {
  if (member.role !== 'worker' || adapterOf(home.config(), member.backend).hasHooks) return;
  // A start that failed may have taken some already.
  await mailbox.rewind();
  return mailbox.take();
}

async function undoStart(home: Home, before: Member): Promise<void> {
  const failed = readMember(home, before.room, before.name);
  if (failed && failed.launch?.id !== before.launch?.id) {
    const { pane } = await observeOne(home, failed);
    // The failure that brought us here is the one to report.
    await endProgram(home, failed, pane).catch(() => {});
  }
  await (hasRun(before) ? saveMember(home, before) : forgetMember(home, before));
}
