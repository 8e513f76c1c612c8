// Gathers the evidence on members: one tmux call for each server, and small files for the rest.

import { capture, listPanes, type Pane } from '../../tmux/panes.ts';
import { SocketDenied } from '../../tmux/target.ts';
import type { Report } from '../agents/common/adapter.ts';
import { adapterOf, DEFAULT_PROGRAM, programNamed } from '../agents/registry.ts';
import { explain } from '../base/errors.ts';
import { ownValue } from '../base/own-value.ts';
import { MINUTE } from '../base/time.ts';
import type { Home } from '../record/home.ts';
import type { Prompt, Session } from '../room/activity.ts';
import { hasHooks, readTurn } from './conversation.ts';
import { driverOf, liveSession } from './driver.ts';
import { hasRun } from './life.ts';
import { presenceOfInvited, presenceOfProcess } from './liveness.ts';
import { machineOf } from './machine.ts';
import { hasBooted, isBeingStarted, type Member } from './member.ts';
import { sessionName, tagsOf } from './names.ts';
import { openPrompts, promptsChangedAt } from './prompts.ts';
import { readSpend } from './spend.ts';
import { type Evidence, isInDoubt, judge, type Presence } from './state.ts';
import { INVITED } from './targets.ts';
import { isDeaf } from './unread.ts';

/** A member as it is now. Its pane may be dead. */
export type Observation = { member: Member; session: Session; prompts: Prompt[]; pane?: Pane };

type Listings = Map<string, Promise<Pane[]>>;

/** Why messages cannot reach a conversation that runs none of our hooks. */
export function noHooks(backend: string): string {
  const { name } = programNamed(backend) ?? DEFAULT_PROGRAM;
  return `its conversation does not have the rooms plugin. Run \`rooms connect ${name}\`, then resume it`;
}

function notHearing(member: Member): string {
  const fix = isAdopted(member) ? 'Exit and resume it' : `\`rooms up ${member.room}\` restarts it`;
  return `it is idle and has not read them. ${fix}, and \`rooms doctor\` checks the hooks`;
}

/** A start that was cut short in its set-up leaves a member that never ran, and it is left out. */
export function observe(home: Home, members: readonly Member[]): Promise<Observation[]> {
  const listings: Listings = new Map();
  const isReal = (member: Member) =>
    hasRun(member) ||
    member.retries?.cause ||
    member.intent === 'queued' ||
    isBeingStarted(home, member);
  return Promise.all(members.filter(isReal).map((member) => observeOne(home, member, listings)));
}

export async function observeOne(
  home: Home,
  member: Member,
  listings?: Listings,
): Promise<Observation> {
  const { pane, ...found } = await locate(home, member, listings);
  const isPreparing = found.presence.is === 'gone' && isBeingStarted(home, member);
  const presence: Presence = isPreparing ? { is: 'preparing' } : found.presence;
  const { evidence, prompts } = await gather(home, member, presence, pane);
  const { room, name, role, target, backend, conversation, limit } = member;
  const spend = readSpend(home, room);
  const lacksHooks = !member.launch && conversation && !hasHooks(home, conversation.id);
  const limitedNow = limit ? Math.floor((Date.now() - limit.since) / MINUTE) * MINUTE : 0;
  const verdict = judge(member, evidence, Date.now());
  const isUnhooked = lacksHooks && presence.is === 'alive';
  const deaf = (!isUnhooked && isDeaf(home, member, verdict)) || undefined;
  const failureToHear = deaf ? notHearing(member) : member.retries?.cause;
  const session: Session = {
    room,
    member: name,
    role,
    session: pane?.session ?? (isAdopted(member) ? '' : sessionName(home, room, name)),
    target,
    backend,
    ...verdict,
    deaf,
    down: member.intent === 'down' || undefined,
    queued: member.intent === 'queued' || undefined,
    silent: member.unreported === 'silent' || undefined,
    unreachable: isUnhooked ? noHooks(backend) : failureToHear,
    costUsd: ownValue(spend.members, name),
    contextPercent: ownValue(spend.contextPercent, name),
    limitedMs: (member.limitedMs ?? 0) + limitedNow || undefined,
  };
  return { member, session, prompts, pane };
}

export function isAdopted(member: Member): boolean {
  return member.target === INVITED || (!member.launch && member.conversation !== undefined);
}

/** The state of a member that is known to be alive, as it is when its own hook asks. */
export async function stateFromWithin(home: Home, member: Member): Promise<Session['state']> {
  const { evidence } = await gather(home, member, { is: 'alive' });
  return judge(member, evidence, Date.now()).state;
}

async function locate(
  home: Home,
  member: Member,
  listings: Listings | undefined,
): Promise<{ presence: Presence; pane?: Pane }> {
  if (!member.launch) return { presence: presenceOfProcess(member.conversation, home.env) };
  if (member.target === INVITED) return { presence: presenceOfInvited(member.conversation) };
  try {
    const machine = machineOf(home, member);
    const target = (listings && machine.glance) ?? machine.target;
    const listing = listings?.get(machine.key) ?? listPanes({ ...machine, target });
    listings?.set(machine.key, listing);
    const tags = tagsOf(home, member);
    const pane = (await listing).find(({ tag }) => tags.includes(tag));
    if (pane && !pane.dead) return { presence: { is: 'alive' }, pane };
    return { presence: { is: 'gone', cleanly: pane?.exitStatus === 0 }, pane };
  } catch (error) {
    const why = explain(error).replace(/\.$/, '');
    const socketDenied = error instanceof SocketDenied || undefined;
    return { presence: { is: 'unseen', why, socketDenied } };
  }
}

async function gather(home: Home, member: Member, presence: Presence, pane?: Pane) {
  const adapter = adapterOf(home.config(), member.backend);
  const evidence: Evidence = { presence, reportsState: adapter.hasHooks };
  if (presence.is === 'gone' && member.role === 'lead' && member.conversation) {
    evidence.turn = readTurn(home, member.conversation.id);
  }
  if (presence.is === 'gone' || presence.is === 'preparing') return { evidence, prompts: [] };
  if (member.conversation && hasBooted(member)) {
    evidence.turn = readTurn(home, member.conversation.id);
    if (presence.is === 'alive' && !member.launch?.oneShot) {
      const inDoubt = isInDoubt(evidence.turn, Date.now());
      evidence.report = await reportOf(home, member, inDoubt).catch(() => undefined);
    }
  } else if (pane && adapter.hasHooks) {
    const screen = await capture(machineOf(home, member), pane).catch(() => '');
    evidence.heldUpBy = (await adapter.driver()).heldUpBy?.(screen);
  }
  const prompts = openPrompts(home, member, evidence.report);
  evidence.prompt = prompts[0] && `${prompts[0].id}: ${prompts[0].title}`;
  if (evidence.report?.status === 'waiting') {
    evidence.promptsChangedAt = promptsChangedAt(home, member.room);
  }
  return { evidence, prompts };
}

async function reportOf(home: Home, member: Member, inDoubt: boolean): Promise<Report | undefined> {
  const { report } = await driverOf(home, member);
  return member.conversation && report?.(liveSession(home, member, member.conversation), inDoubt);
}
