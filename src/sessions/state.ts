// Turns what can be seen of a member into its state. No input or output happens here.

import type { Report } from '../agents/common/adapter.ts';
import type { FailureKind, Session } from '../room/activity.ts';
import type { Turn } from './conversation.ts';
import { hasBooted, type Member } from './member.ts';

export type Presence =
  | { is: 'alive' }
  | { is: 'preparing' }
  | { is: 'gone'; cleanly?: boolean }
  | { is: 'unseen'; why: string; socketDenied?: boolean };

export type Evidence = {
  presence: Presence;
  /** False for a program that reports no state. */
  reportsState: boolean;
  turn?: Turn;
  report?: Report;
  /** The title of its open prompt card. */
  prompt?: string;
  promptsChangedAt?: number;
  /** The start-up dialog on its screen. */
  heldUpBy?: string;
};

export type Verdict = Pick<
  Session,
  | 'state'
  | 'waitingFor'
  | 'since'
  | 'lost'
  | 'cutShort'
  | 'needsPerson'
  | 'passing'
  | 'failure'
  | 'socketDenied'
>;

/** A hook runs a moment before the program's own status follows it. */
export const HOOK_LEAD_MS = 3000;
/** A prompt has been handed over, and the turn that it starts has yet to show. */
const PROMPT_LEAD_MS = 15_000;
/** A dialog opens this long before its card at most, and closes as soon after its answer. */
const CARD_LAG_MS = 10_000;
/** A start that has not reported by now is stuck on something that we do not recognise. */
const BOOT_LIMIT_MS = 60_000;

const FAILURES: Record<FailureKind, string> = {
  usage_limit: 'a usage limit',
  billing: 'a billing problem',
  login: 'a login that failed',
  model: 'a model that the provider does not know. Correct `tiers` in the config, then restart it',
  api_error: 'an API error',
};

export function describeFailure(kind: FailureKind, code?: string): string {
  return code ? `${FAILURES[kind]} (${code})` : FAILURES[kind];
}

export function judge(member: Member, evidence: Evidence, now: number): Verdict {
  const { presence, heldUpBy } = evidence;
  const since = member.launch?.at;
  if (presence.is === 'unseen') {
    return { state: 'unknown', waitingFor: presence.why, socketDenied: presence.socketDenied };
  }
  if (presence.is === 'preparing') return { state: 'starting', waitingFor: 'its set-up' };
  if (presence.is === 'gone') {
    // A one-shot turn always exits cleanly, so a lead that was lost before it is still lost.
    const hasLeft = presence.cleanly && !member.launch?.oneShot;
    const isLost = member.intent === 'run' && member.role !== 'guest' && !hasLeft;
    const isUnplanned = isLost || (member.launch?.oneShot && member.intent === 'ended');
    const cutShort = (isUnplanned && isInTurn(evidence.turn)) || undefined;
    return { state: 'not_open', lost: isLost || undefined, cutShort };
  }
  if (!evidence.reportsState) return { state: 'no_status', since };
  if (hasBooted(member)) return judgeTurn(member, evidence, now);
  const isOverdue = now - (since ?? now) > BOOT_LIMIT_MS;
  const obstacle = heldUpBy ?? (isOverdue ? 'something on its screen' : undefined);
  if (obstacle) return { state: 'starting', waitingFor: obstacle, needsPerson: true, since };
  return { state: 'starting', waitingFor: 'its program to boot', since };
}

function judgeTurn(member: Member, evidence: Evidence, now: number): Verdict {
  const { turn, report, prompt, promptsChangedAt = 0 } = evidence;
  if (prompt) return { state: 'waiting', waitingFor: prompt, since: report?.at };
  if (member.launch?.oneShot) return { state: 'busy', since: member.launch.at };
  const current = report && !(turn && outranks(turn, report, now)) ? report : undefined;
  if (current?.status === 'waiting') {
    const { waitingFor = 'a dialog', at, isSampled } = current;
    const stirredAt = Math.max(isSampled ? (turn?.at ?? 0) : at, promptsChangedAt);
    const passing = Math.abs(now - stirredAt) < CARD_LAG_MS || undefined;
    return { state: 'waiting', waitingFor, since: at, passing };
  }
  if (current?.status === 'busy') return { state: 'busy', since: current.at };
  if (current?.failure) {
    const { failure, at } = current;
    return afterFailure(failure, describeFailure(failure), at);
  }
  if (turn?.word === 'failed') {
    // The first release noted no kind. Taking it for an API error means that it is tried again.
    const { cause, failure = 'api_error', at } = turn;
    return afterFailure(failure, cause, at);
  }
  if (current) return { state: 'idle', since: current.at };
  if (!turn) return { state: 'no_status' };
  return { state: turn.word === 'idle' ? 'idle' : 'busy', since: turn.at };
}

/** A limit passes with time. A wrong model lasts until a person changes it. */
function afterFailure(
  failure: FailureKind,
  waitingFor: string | undefined,
  since: number,
): Verdict {
  return { state: failure === 'model' ? 'waiting' : 'limited', waitingFor, failure, since };
}

/** Whether the last hook knows better than the program's own status. */
function outranks(turn: Turn, report: Report, now: number): boolean {
  if (turn.word === 'prompted' && report.status === 'idle') return now - turn.at < PROMPT_LEAD_MS;
  return turn.at > report.at && now - turn.at < HOOK_LEAD_MS;
}

/** Whether hooks alone leave the state open, so that it is worth paying to ask the program. */
export function isInDoubt(turn: Turn | undefined, now: number): boolean {
  if (!turn) return true;
  return isInTurn(turn) && now - turn.at > HOOK_LEAD_MS;
}

function isInTurn(turn: Turn | undefined): boolean {
  return turn?.word === 'busy' || turn?.word === 'prompted';
}
