// What a room's members are doing now. It comes from the sessions, not from the record.

import type { MEMBER_ROLES } from '../state/content.ts';
import type { PullRequestStatus } from './pull-request.ts';
import type { Question } from './questions.ts';
import type { Slots } from './queue.ts';
import type { Quota } from './quota.ts';

export type SessionState =
  'idle' | 'busy' | 'waiting' | 'starting' | 'not_open' | 'unknown' | 'limited' | 'no_status';

export type MemberRole = (typeof MEMBER_ROLES)[number];

export const FAILURE_KINDS = ['usage_limit', 'billing', 'login', 'model', 'api_error'] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];

export type Session = {
  room: string;
  /** `lead`, a lower-case item id, or a seat's or guest's name. */
  member: string;
  role: MemberRole;
  /** The tmux session's name. Empty for a conversation that rooms did not start. */
  session: string;
  target: string;
  backend: string;
  state: SessionState;
  /** Why it is waiting, starting, limited or unknown, as a short phrase. */
  waitingFor?: string;
  /** The tool call that a busy member is on: `Editing src/cart.ts`. */
  doing?: string;
  /** What the last turn failed on, while that holds it up. */
  failure?: FailureKind;
  /** Its state is unknown because the caller may not use the tmux socket, as in a sandbox. */
  socketDenied?: boolean;
  /** When it entered this state, in epoch milliseconds. */
  since?: number;
  /** Meant to be running but gone: a crash or a reboot, not a stop. */
  lost?: boolean;
  /** `rooms down` stopped it, to be brought back later. */
  down?: boolean;
  /** A lead that died in mid-turn, so that what it had read may not have been acted on. */
  cutShort?: boolean;
  /** Waiting for a free slot under the worker cap, or for the quota to reset. */
  queued?: boolean;
  /** Its place in the line for the home's slots, counting from one. */
  queuePlace?: number;
  /** Stopped where only a person at its terminal can help: a trust dialog, a login screen. */
  needsPerson?: boolean;
  /** Waiting at a dialog whose card may be about to open, or has only just been answered. */
  passing?: boolean;
  /** A worker that was reminded to report, and ended its turn again without doing so. */
  silent?: boolean;
  /** A worker that is about to be woken, or brought back, to hear a message. */
  willWake?: boolean;
  /** What a lead asked in chat as it ended its last turn. */
  question?: string;
  /** Idle, with messages that it should have read by now. */
  deaf?: boolean;
  /** Why messages cannot reach it, when they cannot. */
  unreachable?: string;
  /** Time lost to usage limits, which does not count against its item's cap. */
  limitedMs?: number;
  costUsd?: number;
  contextPercent?: number;
};

/** An agent's permission prompt or question, open for as long as the agent waits on it. */
export type Prompt = {
  room: string;
  /** `Q01`. Never reused. */
  id: string;
  member: string;
  title: string;
  /** The whole tool input or question, and the working directory, as plain text. */
  detail: string;
  /** How to show `detail`, when it is more than plain text. */
  format?: 'diff' | 'markdown';
  /** Empty when there are `questions`. */
  options: { key: string; label: string }[];
  freeText: boolean;
  questions?: Question[];
  /** The permission rules that `FOR_ROOM` and `FOR_REPO` would add. */
  rules?: string[];
  /** Epoch milliseconds. */
  opened: number;
};

export const FOR_ROOM = { key: 'd', label: 'Allow for this room' } as const;
export const FOR_REPO = { key: 'e', label: 'Allow always in this repo' } as const;

/** Says which rules a prompt's last options would add. */
export function rulesCaption({ options }: Pick<Prompt, 'options'>): string {
  const hasRepo = options.some(({ key }) => key === FOR_REPO.key);
  return `Allowing it for the room${hasRepo ? ' or the repo' : ''} adds:`;
}

export type Activity = {
  sessions: Session[];
  prompts: Prompt[];
  /** The subscription's, so it is the same in every room. */
  quota?: Quota;
  /** The home's slots for workers, while one of this room's waits for them. */
  slots?: Slots;
  /** Whether the lead has messages that it has not read yet. */
  leadHasMail: boolean;
  /** The gate is running on a merge, a sync or a landing. */
  isMerging?: boolean;
  /** Done items that git shows to have work on neither branch, each with its `merged` of then. */
  unmerged?: { id: string; merged: string }[];
  pullRequests?: PullRequestStatus[];
};

export const NO_ACTIVITY: Activity = { sessions: [], prompts: [], leadHasMail: false };
