// The one function that says how a room is doing. The first rule that matches wins.

import { listed, plural } from '../base/text.ts';
import { MINUTE, stamp } from '../base/time.ts';
import type { Activity, Session } from './activity.ts';
import { needsOwner, waitsOnLead } from './card.ts';
import { withOpenDependents } from './graph.ts';
import { type Item, isOpen, workerOf } from './item.ts';
import { cardAhead, describeStage, landingsInLine, stageOf } from './landing.ts';
import { hasNoLead, type NextStep, nextStepsOf, waitingForBase } from './next-steps.ts';
import { holdFinder, type Plan } from './plan.ts';
import { describePullRequest, pullRequestsOf } from './pull-request.ts';
import { describeHold, holdingWindow } from './quota.ts';
import { timeIn } from './record.ts';
import { isDueToReviewAgain } from './review-items.ts';
import { openChatIn, type Room } from './room.ts';

export const STATUSES = [
  'stuck',
  'needs_you',
  'moving',
  'waiting_outside',
  'paused',
  'idle',
  'done',
] as const;
export type Status = (typeof STATUSES)[number];

/** The one thing to do about a status. */
export type Remedy = {
  kind: 'inbox' | 'wake' | 'attach' | 'up' | 'resume' | 'review';
  label: string;
  command: string;
  member?: string;
};

export type RoomStatus = {
  status: Status;
  sentence: string;
  remedy?: Remedy;
  /** When the remedy is to wake the lead: what the lead should run. */
  leadsCommand?: string;
};
export type Facts = { room: Room; plan: Plan; activity: Activity; now: Date };

type Rule = (facts: Facts) => RoomStatus | undefined;

/** How long rooms may take over a step of its own, with no gate running, before that is a fault. */
const AUTOMATIC_STEP_MS = 15 * MINUTE;

/** How long a new job may be without its worker. A record's time is cut to the minute. */
const JOB_START_MS = 2 * MINUTE;

const RULES: Rule[] = [
  landing,
  pausedOrClosed,
  stoppedSession,
  newJob,
  nobodyWorking,
  ownerNeeded,
  behindRival,
  outsideWait,
  moving,
  merging,
  leadAsked,
  unmerged,
  ownersReview,
  quotaWait,
  baseWait,
  slotWait,
  openChat,
  leftOver,
  unlanded,
  leadCutShort,
  inPullRequest,
];

export function statusOf(facts: Facts): RoomStatus {
  for (const rule of RULES) {
    const status = rule(facts);
    if (status) return status;
  }
  return { status: 'idle', sentence: 'Nothing is open.' };
}

/** The facts as they would be if the lead ended its turn now. */
export function afterLeadYields(facts: Facts): Facts {
  const sessions = facts.activity.sessions.filter(({ role }) => role !== 'lead');
  return { ...facts, activity: { ...facts.activity, sessions } };
}

export function statusLabel(status: Status): string {
  return status.replace('_', ' ');
}

/** A yes that has not landed yet is news even in a room that is paused or closed. */
function landing(facts: Facts): RoomStatus | undefined {
  const [card] = landingsInLine(facts.room);
  const sentence = card && describeStage(card);
  if (!sentence || ownerNeeded(facts) || stoppedSession(facts)) return undefined;
  return { status: stageOf(card) === 'held' ? 'needs_you' : 'moving', sentence };
}

function behindRival({ room }: Facts): RoomStatus | undefined {
  const ahead = cardAhead(room);
  if (!ahead || room.items.some(isOpen)) return undefined;
  const sentence = `It conflicts with ${ahead.room}, so it waits for ${ahead.id} there. \`rooms land ${room.name}\` asks now.`;
  return { status: 'waiting_outside', sentence };
}

function pausedOrClosed(facts: Facts): RoomStatus | undefined {
  const { name, brief } = facts.room;
  if (!brief.closed && !brief.paused) return undefined;
  const remedy: Remedy = { kind: 'resume', label: 'Resume', command: `rooms resume ${name}` };
  const needed = ownerNeeded(facts);
  if (brief.closed) {
    const sentence = `Closed: ${brief.closed.outcome || 'no outcome given'}`;
    return needed ?? { status: 'done', sentence };
  }
  if (needed) return { ...needed, sentence: `${needed.sentence} The room is paused.` };
  return { status: 'paused', sentence: 'Paused, so nothing new starts.', remedy };
}

function stoppedSession({ room, activity }: Facts): RoomStatus | undefined {
  const stopped = activity.sessions.find(
    (session) =>
      session.needsPerson ||
      session.state === 'limited' ||
      (session.state === 'waiting' && !session.passing && !hasPrompt(activity, session)),
  );
  if (stopped) {
    const { member, waitingFor = 'it waits for a person' } = stopped;
    const command = `rooms attach ${room.name} ${member}`;
    const sentence = `${nameOf(stopped)} is stopped: ${waitingFor}.`;
    return {
      status: 'stuck',
      sentence,
      remedy: { kind: 'attach', label: 'Attach', command, member },
    };
  }
  const deaf = activity.sessions.find((session) => session.deaf);
  if (deaf) {
    const status = stuck(room, `Messages cannot reach ${nameOf(deaf, 1)}: ${deaf.unreachable}.`);
    const up: Remedy = { kind: 'up', label: 'Restart it', command: `rooms up ${room.name}` };
    return deaf.session ? { ...status, remedy: up } : status;
  }
  const cause = activity.sessions.find(({ role }) => role === 'lead')?.unreachable;
  return cause ? stuck(room, `Messages cannot reach the lead: ${cause}.`) : undefined;
}

/** `rooms do` writes the item a moment before it starts the worker. */
function newJob({ room, plan, activity, now }: Facts): RoomStatus | undefined {
  const [item] = plan.startable;
  if (!item || !hasNoLead(room) || room.items.length > 1 || activity.sessions.length > 0) {
    return undefined;
  }
  const age = now.getTime() - (timeIn(item.doc, 'updated')?.getTime() ?? 0);
  const isNew = age < JOB_START_MS && !room.cards.some(needsOwner);
  return isNew ? { status: 'moving', sentence: `${item.id} is starting.` } : undefined;
}

function nobodyWorking(facts: Facts): RoomStatus | undefined {
  const { room, plan, activity } = facts;
  if (working(facts).length > 0 || activity.prompts.length > 0) return undefined;
  const lost = activity.sessions.filter((session) => session.lost);
  const sessions = new Map(activity.sessions.map((session) => [session.member, session]));
  const unreported = room.items.filter((item) => {
    if (item.state !== 'doing' || item.isChat) return false;
    const session = sessions.get(workerOf(item));
    return session ? session.state === 'not_open' || session.silent : item.agent !== '';
  });
  if (unreported.length > 0) {
    const isIdle = unreported.some((item) => sessions.get(workerOf(item))?.state === 'idle');
    const isDown = unreported.every((item) => sessions.get(workerOf(item))?.down);
    const fate = isDown ? 'was shut down' : `${isIdle ? 'stopped' : 'ended'} without reporting`;
    const next = commandOn(room, isIdle ? 'peek' : 'restart', unreported);
    const status = stuck(room, `The worker on ${idsOf(unreported)} ${fate}.`, next);
    const up: Remedy = { kind: 'up', label: 'Bring back', command: `rooms up ${room.name}` };
    if (isDown || lost.length > 0) return { ...status, remedy: up };
    const [worker] = unreported.flatMap((item) => sessions.get(workerOf(item)) ?? []);
    return worker && hasNoLead(room) ? { ...status, remedy: remedyFor(worker) } : status;
  }
  const waiting = [...waitingForQuota(facts), ...waitingForSlot(facts)];
  const ready = plan.startable.filter((item) => !waiting.includes(item));
  if (ready.length === 0 || merging(facts) || leadAsked(facts)) return undefined;
  const sentence = `${idsOf(ready)} ${be(ready)} ready and nobody is working.`;
  return stuck(room, sentence, `rooms spawn ${room.name} --ready`);
}

/** In a job, no lead looks after a worker that has not reported. */
function remedyFor({ room, member, state }: Session): Remedy {
  return state === 'not_open'
    ? { kind: 'up', label: 'Bring back', command: `rooms up ${room} ${member}`, member }
    : { kind: 'attach', label: 'Attach', command: `rooms attach ${room} ${member}`, member };
}

function ownerNeeded({ room, activity }: Facts): RoomStatus | undefined {
  const cards = [
    ...activity.prompts,
    ...new Set([...room.edited, ...room.cards.filter(needsOwner)]),
  ];
  if (cards.length === 0) return undefined;
  return {
    status: 'needs_you',
    sentence: `${idsOf(cards)} ${cards.length === 1 ? 'waits' : 'wait'} for your answer.`,
    remedy: { kind: 'inbox', label: 'Answer', command: 'rooms inbox' },
  };
}

function outsideWait({ room: { head }, now }: Facts): RoomStatus | undefined {
  if (!head?.waiting || (head.resume && head.resume <= now)) return undefined;
  const until = head.resume ? `, until ${stamp(head.resume)}` : '';
  return { status: 'waiting_outside', sentence: `Waiting for ${head.waiting}${until}.` };
}

function moving(facts: Facts): RoomStatus | undefined {
  const names = working(facts).map(nameOf);
  if (names.length === 0) return undefined;
  const returned = facts.room.cards.findLast((card) => stageOf(card) === 'returned');
  const why = returned ? ` ${describeStage(returned)}` : '';
  return { status: 'moving', sentence: `${listed(names)} ${be(names)} working.${why}` };
}

function merging({ room, activity, now }: Facts): RoomStatus | undefined {
  const isRecent = ({ item }: NextStep) =>
    now.getTime() - (timeIn(item.doc, 'updated') ?? now).getTime() < AUTOMATIC_STEP_MS;
  const steps = nextStepsOf(room, activity).filter((step) => step.isAutomatic && isRecent(step));
  const items = itemsAt('merge', steps);
  if (items.length > 0) {
    return { status: 'moving', sentence: `${idsOf(items)} ${be(items)} being merged.` };
  }
  const reviews = room.items.filter((item) => isDueToReviewAgain(room, item));
  if (reviews.length > 0) {
    return { status: 'moving', sentence: `${idsOf(reviews)} ${be(reviews)} about to look again.` };
  }
  if (activity.isMerging) return { status: 'moving', sentence: 'The gate is running.' };
  // A job is put to the owner only once all of it is in.
  if (steps.length === 0 || room.items.some(isOpen)) return undefined;
  return { status: 'moving', sentence: 'The land card is being prepared.' };
}

function leadAsked({ room, activity }: Facts): RoomStatus | undefined {
  const question = activity.sessions.find(({ role }) => role === 'lead')?.question;
  if (!question || activity.leadHasMail) return undefined;
  const remedy: Remedy = { kind: 'wake', label: 'Reply', command: `rooms chat ${room.name}` };
  return { status: 'needs_you', sentence: `The lead asks: ${question}`, remedy };
}

function unmerged({ room, activity }: Facts): RoomStatus | undefined {
  const items = itemsAt('merge', nextStepsOf(room, activity));
  if (items.length === 0) return undefined;
  return stuck(
    room,
    `${idsOf(items)} ${be(items)} accepted but not merged.`,
    commandOn(room, 'merge', items),
  );
}

/** Work that the lead has left in review is the owner's to judge. */
function ownersReview({ room, activity }: Facts): RoomStatus | undefined {
  const items = itemsAt('review', nextStepsOf(room, activity));
  const [first] = items;
  const hasLeadFailed = activity.sessions.some(({ cutShort }) => cutShort);
  if (!first || hasLeadFailed || room.cards.some(waitsOnLead)) return undefined;
  const verb = first.isResearch || first.isReview ? 'show' : 'diff';
  return {
    status: 'needs_you',
    sentence: `${idsOf(items)} ${items.length === 1 ? 'waits' : 'wait'} for your review.`,
    remedy: { kind: 'review', label: 'Review', command: `rooms ${verb} ${room.name} ${first.id}` },
  };
}

function quotaWait(facts: Facts): RoomStatus | undefined {
  const window = holdingWindow(facts.activity.quota);
  const items = waitingForQuota(facts);
  if (!window || items.length === 0 || facts.room.cards.some(waitsOnLead)) return undefined;
  const sentence = `${idsOf(items)} ${be(items)} queued: ${describeHold(window, facts.now)}.`;
  return { status: 'waiting_outside', sentence };
}

function baseWait({ room }: Facts): RoomStatus | undefined {
  const items = waitingForBase(room);
  if (items.length === 0) return undefined;
  const sentence = `${idsOf(items)} ${be(items)} held until the gate passes on the base.`;
  return { status: 'waiting_outside', sentence };
}

function slotWait(facts: Facts): RoomStatus | undefined {
  const { slots, sessions } = facts.activity;
  const items = waitingForSlot(facts);
  if (!slots || items.length === 0 || facts.room.cards.some(waitsOnLead)) return undefined;
  const place = Math.min(...sessions.flatMap(({ queuePlace }) => queuePlace ?? []));
  const line = place === 1 ? 'next in line' : `number ${place} in line`;
  const sentence = `${idsOf(items)} ${be(items)} queued, ${line}. Workers running: ${slots.taken} of ${slots.cap}.`;
  return { status: 'waiting_outside', sentence };
}

function openChat({ room, activity }: Facts): RoomStatus | undefined {
  const chat = openChatIn(room);
  if (!chat) return undefined;
  const member = workerOf(chat);
  const command = `rooms chat ${room.name}`;
  const sentence = `The chat is open. \`rooms land ${room.name}\` hands in its work.`;
  if (activity.sessions.some((it) => it.member === member && it.state !== 'not_open')) {
    return { status: 'idle', sentence, remedy: { kind: 'attach', label: 'Talk', command, member } };
  }
  return { status: 'idle', sentence: `${sentence} \`${command}\` resumes it.` };
}

function waitingForSlot(facts: Facts): Item[] {
  return facts.activity.slots ? queuedItems(facts) : [];
}

function waitingForQuota(facts: Facts): Item[] {
  return holdingWindow(facts.activity.quota) ? queuedItems(facts) : [];
}

function queuedItems({ plan, activity: { sessions } }: Facts): Item[] {
  const queued = new Set(sessions.filter(({ queued }) => queued).map(({ member }) => member));
  return plan.startable.filter((item) => queued.has(workerOf(item)));
}

function unlanded({ room, activity }: Facts): RoomStatus | undefined {
  const items = itemsAt('land', nextStepsOf(room, activity));
  if (items.length === 0) return undefined;
  const sentence = `${idsOf(items)} ${be(items)} merged, with no land card yet.`;
  return stuck(room, sentence, `rooms land ${room.name}`);
}

function itemsAt(wanted: NextStep['step'], steps: NextStep[]): Item[] {
  return steps.filter(({ step }) => step === wanted).map(({ item }) => item);
}

function leftOver({ room }: Facts): RoomStatus | undefined {
  const asked = room.cards.filter(waitsOnLead);
  if (asked.length > 0) {
    const reply = `${commandOn(room, 'answer', asked)} --reply "…"`;
    return stuck(room, `The lead has not replied on ${idsOf(asked)}.`, reply);
  }
  const [unreadable] = room.problems;
  const open = room.items.filter(isOpen);
  if (open.length === 0) return unreadable && stuck(room, `${unreadable.file} cannot be read.`);

  const holdOn = holdFinder(room);
  const held = open.filter(holdOn);
  const excused = withOpenDependents(
    room,
    held.map(({ id }) => id),
  );
  const stranded = open.filter((item) => !excused.has(item));
  const [first] = held;
  if (stranded.length === 0 && first) {
    return { status: 'waiting_outside', sentence: `${first.id} is held by ${holdOn(first)}.` };
  }
  const count = `${plural(stranded.length, 'item')} (${idsOf(stranded)})`;
  const sentence = `${count} ${be(stranded)} open and nobody is working.`;
  return stuck(room, sentence, commandOn(room, 'show', stranded));
}

/** The lead may have a next step that no record shows, such as asking to land. */
function leadCutShort({ room, activity }: Facts): RoomStatus | undefined {
  const isCutShort = activity.sessions.some(({ cutShort }) => cutShort);
  return isCutShort ? stuck(room, 'The lead ended in the middle of a turn.') : undefined;
}

function inPullRequest({ room, activity }: Facts): RoomStatus | undefined {
  const open = pullRequestsOf(room, activity.pullRequests).filter(({ state }) => state === 'open');
  if (open.length === 0) return undefined;
  return { status: 'waiting_outside', sentence: `${open.map(describePullRequest).join('. ')}.` };
}

function working({ room, activity: { sessions, leadHasMail } }: Facts): Session[] {
  const hasWork = (member: string) =>
    room.items.some((it) => workerOf(it) === member && isOpen(it));
  return sessions.filter(({ member, role, state, willWake, passing }) => {
    if (role === 'guest') return false;
    if (passing) return true;
    if (willWake) return state === 'idle' || hasWork(member);
    if (state === 'idle') return role === 'lead' && leadHasMail;
    if (state === 'no_status') return role === 'worker';
    return state === 'busy' || state === 'starting' || state === 'unknown';
  });
}

function stuck(room: Room, sentence: string, leadsCommand?: string): RoomStatus {
  const label = hasNoLead(room) ? 'Start a lead' : 'Wake the lead';
  const remedy: Remedy = { kind: 'wake', label, command: `rooms chat ${room.name}` };
  return { status: 'stuck', sentence, remedy, leadsCommand };
}

function commandOn({ name }: Room, verb: string, [first]: { id: string }[]): string {
  return `rooms ${verb} ${name} ${first?.id}`;
}

function hasPrompt({ prompts }: Activity, { member }: Session): boolean {
  return prompts.some((prompt) => prompt.member === member);
}

function nameOf({ role, member }: Session, position = 0): string {
  if (role === 'lead') return position === 0 ? 'The lead' : 'the lead';
  return role === 'worker' ? member.toUpperCase() : member;
}

function idsOf(records: { id: string }[]): string {
  return listed(records.map(({ id }) => id));
}

function be(subjects: unknown[]): string {
  return subjects.length === 1 ? 'is' : 'are';
}
