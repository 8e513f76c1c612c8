// A member's life, as pure transitions over the stored member. Only this file sets its marks.
//
//   From             Event                       To
//   new, at rest     queued                      queued
//   queued           leftQueue                   ended, or new if it never ran
//   any              setUpBegan                  starting
//   starting         launched, then setUpEnded   running (a one-shot turn keeps its earlier state)
//   new, at rest     adopted, guestArrived       running (ended, if no process has the conversation)
//   running          conversationLeft on purpose ended
//   running          guestDeparted               ended
//   any              stopRequested               stopping
//   stopping         stopFinished                at rest
//
// "At rest" is ended, down or stopped. The other events keep notes and leave the state alone. A
// start that fails puts the member back as it was. These states say what rooms means to happen.
// What the program is really doing is observed, never stored: see `state.ts`.
import type { Member } from '../state/files/members.ts';
import { INVITED } from './targets.ts';

export type LifeState =
  /** It has never run. */
  | 'new'
  /** It waits for a slot under the worker cap. */
  | 'queued'
  /** A start is under way, or was killed part-way if nobody holds the launch lock. */
  | 'starting'
  /** It is meant to run, so if its program is gone it counts as lost. */
  | 'running'
  /** It is to be ended once its turn is over. */
  | 'stopping'
  /** It ended by itself or another agent ended it. A message may start it again. */
  | 'ended'
  /** `rooms down` stopped it, and `rooms up` starts it again. */
  | 'down'
  /** The owner stopped it. Only a command that names it starts it again. */
  | 'stopped';

type Launch = NonNullable<Member['launch']>;
type Conversation = NonNullable<Member['conversation']>;

type StartEvent =
  | { type: 'queued'; at: number; choices: Member['choices'] }
  | { type: 'leftQueue' }
  | { type: 'setUpBegan'; choices?: Member['choices'] }
  | { type: 'launched'; launch: Launch; bySweep: boolean; bySpawn: boolean }
  /** The item now says that its worker has started. */
  | { type: 'spawnRecorded' }
  | { type: 'setUpEnded' }
  /** It takes on a conversation that rooms did not start. */
  | { type: 'adopted'; conversation: Conversation }
  /** Its process has reported from a conversation: the first, or the next after a `/clear`. */
  | { type: 'conversationBegan'; conversation: Conversation };

type EndEvent =
  | { type: 'conversationLeft'; at: number; onPurpose: boolean }
  /** A process that holds many conversations has closed this one, and lives on. */
  | { type: 'processLeft' }
  | { type: 'stopRequested'; intent: Member['intent'] }
  | { type: 'stopFinished' }
  | { type: 'exitReported'; launch: string };

/** Reports from an invited guest's machine, which rooms cannot look into. */
type GuestEvent =
  | { type: 'guestArrived'; pid?: number; launch: Launch }
  | { type: 'guestSeen'; at: number }
  | { type: 'guestDeparted'; conversation: string };

type TurnEvent =
  | { type: 'modelAnswered'; at: number }
  /** A hook kept the turn from ending. */
  | { type: 'turnExtended' }
  | { type: 'turnEnded' }
  /** It met a usage limit, a failed login or an API error. */
  | { type: 'turnFailed'; at: number; cause: string }
  | { type: 'limitAnnounced' }
  | { type: 'remindedToReport' }
  | { type: 'fellSilent' }
  /** It has reported or been given new messages, so earlier reminders no longer count. */
  | { type: 'remindersReset' }
  | { type: 'overrunReported'; stage: string }
  /** The sweeper has started or rung it, to have it read its messages. */
  | { type: 'retried'; at: number }
  | { type: 'retryFailed'; cause: string };

export type LifeEvent = StartEvent | EndEvent | GuestEvent | TurnEvent;

/** The marks of a member in the state `new`. */
export const FIRST_MARKS: Pick<Member, 'intent'> = { intent: 'ended' };

export function lifeStateOf(member: Member): LifeState {
  if (member.leaving) return 'stopping';
  if (member.settingUp) return 'starting';
  if (member.intent === 'run') return 'running';
  return member.intent === 'ended' && !hasRun(member) ? 'new' : member.intent;
}

export function hasRun({ launch, conversation }: Member): boolean {
  return launch !== undefined || conversation !== undefined;
}

/** It was stopped on purpose, so only a command brings it back. */
export function staysStopped({ intent }: Member): boolean {
  return intent === 'stopped' || intent === 'down';
}

/** For the holder of the launch lock, who must not mistake that lock for another's start. */
export function ignoringSetUp(member: Member): Member {
  return { ...member, settingUp: false };
}

/** The member after an event. An event that does not apply to it changes nothing. */
export function transition(member: Member, event: LifeEvent): Member {
  const changesOf = CHANGES[event.type] as Changes<LifeEvent>;
  return { ...member, ...changesOf(member, event) };
}

type Changes<Event> = (member: Member, event: Event) => Partial<Member>;

const CHANGES: { [Event in LifeEvent as Event['type']]: Changes<Event> } = {
  queued: ({ intent, queuedAt, choices }, event) => ({
    intent: 'queued',
    queuedAt: intent === 'queued' ? queuedAt : event.at,
    choices: { ...choices, ...event.choices },
  }),
  leftQueue: ({ intent }) => (intent === 'queued' ? { intent: 'ended' } : {}),
  setUpBegan: ({ choices }, event) => ({
    settingUp: true,
    choices: { ...choices, ...event.choices },
  }),
  launched: ({ intent, unrecorded, retries }, { launch, bySpawn, bySweep }) => ({
    launch,
    intent: launch.oneShot ? intent : 'run',
    unrecorded: bySpawn || unrecorded,
    leaving: undefined,
    unreported: undefined,
    continued: undefined,
    retries: bySweep ? retries : undefined,
  }),
  spawnRecorded: () => ({ unrecorded: undefined }),
  setUpEnded: () => ({ settingUp: undefined }),
  adopted: (_member, { conversation }) => ({
    intent: conversation.pid ? 'run' : 'ended',
    conversation,
    launch: undefined,
    leaving: undefined,
    retries: undefined,
  }),
  conversationBegan: (_member, { conversation }) => ({ conversation }),

  conversationLeft: ({ intent, launch, conversation }, { at, onPurpose }) => ({
    intent: onPurpose && intent === 'run' && !launch?.oneShot ? 'ended' : intent,
    conversation: conversation && { ...conversation, leftAt: at },
  }),
  processLeft: ({ launch, conversation }) =>
    conversation && !launch ? { conversation: { ...conversation, pid: undefined } } : {},
  stopRequested: (_member, { intent }) => ({ intent, leaving: true }),
  stopFinished: () => ({ leaving: undefined }),
  exitReported: (_member, { launch }) => ({ exitReportedFor: launch }),

  guestArrived({ target, launch, conversation }, event) {
    // Each new process that reports counts as a launch.
    if (target !== INVITED || (launch && conversation?.pid === event.pid)) return {};
    return { intent: 'run', launch: event.launch };
  },
  guestSeen: ({ target, conversation }, { at }) =>
    target === INVITED && conversation ? { conversation: { ...conversation, seenAt: at } } : {},
  guestDeparted({ target, conversation }, event) {
    if (target !== INVITED || conversation?.id !== event.conversation) return {};
    // The pid goes too, since on the host that number would be some other process's.
    return {
      intent: 'ended',
      launch: undefined,
      conversation: { ...conversation, pid: undefined },
    };
  },

  modelAnswered: ({ limit, limitedMs }, { at }) => ({
    limit: undefined,
    limitedMs: limit ? (limitedMs ?? 0) + at - limit.since : limitedMs,
    retries: undefined,
  }),
  turnExtended: ({ continued = 0 }) => ({ continued: continued + 1 }),
  turnEnded: () => ({ continued: undefined }),
  turnFailed({ launch, limit, retries }, { at, cause }) {
    if (!launch?.oneShot) return { limit: limit ?? { since: at }, continued: undefined };
    return { retries: retries && { ...retries, cause: `its last turn failed on ${cause}` } };
  },
  limitAnnounced: ({ limit }) => ({ limit: limit && { ...limit, announced: true } }),
  remindedToReport: () => ({ unreported: 'reminded' }),
  fellSilent: () => ({ unreported: 'silent' }),
  remindersReset: () => ({ unreported: undefined }),
  overrunReported: (_member, { stage }) => ({ overrun: stage }),
  retried: ({ retries }, { at }) => ({ retries: { count: (retries?.count ?? 0) + 1, at } }),
  retryFailed: ({ retries }, { cause }) => ({ retries: retries && { ...retries, cause } }),
};
