// A room in brief: the JSON of `rooms status`, and its one-line form.

import { oneLine, shorten } from '../base/text.ts';
import type { ItemState } from '../room/item.ts';
import { type NextStep, nextStepsOf } from '../room/next-steps.ts';
import { describePullRequest, type PullRequest } from '../room/pull-request.ts';
import type { Quota } from '../room/quota.ts';
import { TITLE_QUOTED_FROM } from '../room/record.ts';
import { type Remedy, type Status, statusLabel } from '../room/status.ts';
import { describeWarning } from '../room/warning.ts';
import { inboxOf } from './inbox.ts';
import type { RoomView } from './snapshot.ts';

export type RoomSummary = {
  room: string;
  title: string;
  /** The issue whose title this is. */
  title_quoted_from?: string;
  status: Status;
  sentence: string;
  line: string;
  action?: Remedy;
  cards: string[];
  going_ahead: string[];
  moving: string[];
  ready: string[];
  /** Those of `ready` that may not start yet. */
  held: string[];
  /** Those whose worker waits for a slot, with its place in the home's line. */
  queued: { id: string; place?: number }[];
  /** An item of another room is `<room>/<id>`. */
  conflicts: RoomView['conflicts'];
  review: string[];
  blocked: string[];
  /** Finished work that has not been put to the owner, each with its next command. */
  next_steps: { id: string; step: NextStep['step']; command: string }[];
  /** How many messages to the owner are unread. */
  unread: number;
  pull_requests: (PullRequest & { summary: string })[];
  paused: boolean;
  warnings: string[];
  quota?: Quota;
};

export function summaryOf(view: RoomView): RoomSummary {
  const { room, plan, status, sentence, remedy, warnings } = view;
  const { cards, goingAhead } = inboxOf([view]);
  return {
    room: room.name,
    title: room.title,
    title_quoted_from: room.brief.doc.field(TITLE_QUOTED_FROM) || undefined,
    status,
    sentence,
    line: statusLine(view),
    action: remedy,
    cards: cards.map(({ id }) => id),
    going_ahead: goingAhead.map(({ id }) => id),
    moving: idsIn(view, 'doing'),
    ready: plan.ready.map(({ id }) => id),
    held: [...plan.holds.keys()],
    queued: view.activity.sessions
      .filter(({ queued }) => queued)
      .map(({ member, queuePlace }) => ({ id: member.toUpperCase(), place: queuePlace })),
    conflicts: view.conflicts,
    review: idsIn(view, 'review'),
    blocked: idsIn(view, 'blocked'),
    next_steps: nextStepsOf(room, view.activity).map(({ item, step, command }) => ({
      id: item.id,
      step,
      command,
    })),
    unread: view.unread.length,
    pull_requests: view.pullRequests.map((pull) => ({
      ...pull,
      summary: describePullRequest(pull),
    })),
    paused: room.brief.paused,
    warnings: warnings.map(describeWarning),
    quota: view.activity.quota,
  };
}

/** `export: needs you · 1 moving · 2 waiting · 1 in review · for you: D02 · next: T04 Docs` */
export function statusLine(view: RoomView): string {
  const { room, plan, status } = view;
  const counted = (count: number, label: string) => count > 0 && `${count} ${label}`;
  const waiting = idsIn(view, 'todo').length + idsIn(view, 'blocked').length;
  const cards = inboxOf([view]).cards.map(({ id }) => id);
  const [next] = plan.startable;
  const parts = [
    `${room.name}: ${statusLabel(status)}`,
    room.brief.paused && status === 'needs_you' && 'paused',
    counted(idsIn(view, 'doing').length, 'moving'),
    counted(waiting - plan.startable.length, 'waiting'),
    counted(idsIn(view, 'review').length, 'in review'),
    counted(view.unread.length, 'unread'),
    ...view.pullRequests.filter(({ state }) => state === 'open').map(describePullRequest),
    cards.length > 0 && `for you: ${cards.slice(0, 4).join(', ')}${cards.length > 4 ? ', …' : ''}`,
    next && `next: ${next.id} ${shorten(next.title, 32)}`,
  ];
  return oneLine(parts.filter(Boolean).join(' · '));
}

function idsIn({ room }: RoomView, state: ItemState): string[] {
  return room.items.filter((item) => item.state === state).map(({ id }) => id);
}
