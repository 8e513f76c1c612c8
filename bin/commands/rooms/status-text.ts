// `rooms status` for reading: short enough for a lead to take in at the start of every turn.

import { listed, oneLine, plural, shorten } from '../../../src/base/text.ts';
import { HOUR, span } from '../../../src/base/time.ts';
import type { Message } from '../../../src/messages/message.ts';
import { isUndecided } from '../../../src/room/card.ts';
import type { InboxCard } from '../../../src/room/inbox.ts';
import { type Item, isOpen, workerOf } from '../../../src/room/item.ts';
import { journeyOf, tallyOf } from '../../../src/room/journey.ts';
import { describeStep, hasNoLead, nextStepsOf } from '../../../src/room/next-steps.ts';
import { waitsFor } from '../../../src/room/plan.ts';
import { describePullRequest } from '../../../src/room/pull-request.ts';
import { type Status, statusLabel } from '../../../src/room/status.ts';
import { describeWarning } from '../../../src/room/warning.ts';
import { inboxOf } from '../../../src/snapshot/inbox.ts';
import type { RoomView } from '../../../src/snapshot/snapshot.ts';
import { bold, cyan, dim, green, magenta, red, yellow } from '../../cli/style.ts';

export const NO_ROOMS =
  'No open rooms. In a repo, run `rooms new <name> "<title>"`, or see one at work with `rooms demo`.';

const TITLE_LENGTH = 56;

const LOOKS: Record<Status, [mark: string, paint: (text: string) => string]> = {
  needs_you: ['◆', magenta],
  stuck: ['▲', red],
  moving: ['●', green],
  waiting_outside: ['◌', cyan],
  paused: ['‖', dim],
  idle: ['○', dim],
  done: ['✓', dim],
};

/** What matters most comes first, since long lists are cut. */
const ITEM_ORDER: Ranked['standing'][] = ['blocked', 'review', 'doing', 'ready', 'held', 'todo'];

/** @param longest How many rows a list may have. */
export function describeRoom(view: RoomView, longest: number): string {
  const { room, status, sentence, remedy, warnings } = view;
  const [mark, paint] = LOOKS[status];
  const { cards, goingAhead, waitingOnTeam } = inboxOf([view]);
  const teamCalls = room.cards.filter((card) => !card.isOwners && isUndecided(card));
  const open = room.items.filter(isOpen);
  const tally = `Items: ${tallyOf(view)}`;

  function list<Entry>(title: string, entries: Entry[], describe: (entry: Entry) => string) {
    if (entries.length === 0) return [];
    const rest =
      entries.length > longest ? [dim(`and ${entries.length - longest} more (--all)`)] : [];
    const rows = [...entries.slice(0, longest).map(describe), ...rest];
    return [`  ${dim(title)}`, ...rows.map((row) => `    ${row}`)];
  }

  return [
    `${paint(mark)} ${bold(room.name)}  ${paint(statusLabel(status))}  ${dim(shorten(room.title, TITLE_LENGTH) + (hasNoLead(room) ? '  · job' : ''))}`,
    `  ${oneLine(sentence)}${remedy ? dim(`  → ${remedy.command}`) : ''}`,
    ...(room.head?.phase ? [`  ${dim('Phase:')} ${shorten(room.head.phase, 120)}`] : []),
    ...view.pullRequests.map((pull) => {
      const words = describePullRequest(pull);
      return sentence.includes(words) ? `  ${cyan(pull.url)}` : `  ${words}  ${cyan(pull.url)}`;
    }),
    ...list('For the owner', cards, (card) => row(card, cardRemark(card))),
    ...list(`Unread by the owner → rooms messages ${room.name} --unread`, view.unread, messageRow),
    ...list('Going ahead', goingAhead, (card) => row(card, countdown(card, view.now))),
    ...list("Waiting for the lead's reply", waitingOnTeam, (card) =>
      row(card, card.thread?.at(-1)?.text),
    ),
    ...list("The team's calls", teamCalls, (card) => row(card, card.decider)),
    ...(open.length === 0 && room.items.length > 0 ? [`  ${dim(tally)}`] : []),
    ...list(tally, byUrgency(view, open), (ranked) => itemRow(view, ranked)),
    ...list(
      'Finished work',
      nextStepsOf(room, view.activity),
      (step) => `${bold(step.item.id)}  ${describeStep(step)}`,
    ),
    ...list(
      'Would conflict',
      view.conflicts,
      ({ items, files }) => `${listed(items)}  ${dim(`· ${oneLine(listed(files))}`)}`,
    ),
    ...list('For the lead', warnings, (warning) => yellow(oneLine(describeWarning(warning)))),
  ].join('\n');
}

/** What waits for the owner in a room and is on no card: a question, a review, unread messages. */
export function notesForOwner({ room, status, sentence, remedy, unread }: RoomView): string {
  const isAsked = status === 'needs_you' && remedy && remedy.kind !== 'inbox';
  const lines = [
    isAsked && `${bold(room.name)}  ${oneLine(sentence)}  ${dim(`→ ${remedy.command}`)}`,
    unread.length > 0 &&
      `${bold(room.name)}  ${plural(unread.length, 'unread message')}  ${dim(`→ rooms messages ${room.name} --unread`)}`,
    ...unread.slice(-3).map((message) => `    ${messageRow(message)}`),
  ];
  return lines.filter(Boolean).join('\n');
}

function messageRow({ id, from, text }: Message): string {
  return `${bold(`#${id}`)}  ${oneLine(from)}: ${shorten(text, 100)}`;
}

export function cardRemark(card: InboxCard): string {
  const parts = [
    card.urgent && `urgent: ${card.urgent}`,
    card.member
      ? `${card.member} waits`
      : card.blocking_score > 0 && `holds ${plural(card.blocking_score, 'item')}`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function countdown({ default_key, due_at = '' }: InboxCard, now: Date): string {
  return `${default_key} in ${span(Date.parse(due_at) - now.getTime())}`;
}

function row({ id, title }: { id: string; title: string }, remark = '', state = ''): string {
  const line = `${bold(id)}  ${state}${shorten(title, TITLE_LENGTH)}`;
  return remark ? `${line}  ${dim(`· ${shorten(remark, 100)}`)}` : line;
}

/** An open item. A `todo` that waits for no other item stands as `ready` or `held`. */
type Ranked = { item: Item; standing: Item['state'] | 'ready' | 'held' };

function byUrgency({ plan }: RoomView, items: Item[]): Ranked[] {
  const ready = new Set(plan.ready);
  const ranked = items.map((item): Ranked => {
    if (!ready.has(item)) return { item, standing: item.state };
    return { item, standing: plan.holds.has(item.id) ? 'held' : 'ready' };
  });
  return ITEM_ORDER.flatMap((next) => ranked.filter(({ standing }) => standing === next));
}

function itemRow(view: RoomView, { item, standing }: Ranked): string {
  const { room, plan, activity, now } = view;
  const session = activity.sessions.find(({ member }) => member === workerOf(item));
  const first = item.state === 'todo' ? waitsFor(room, item) : [];
  const hold = plan.holds.get(item.id);
  const taken =
    item.state === 'doing' && item.started && span(now.getTime() - item.started.getTime());
  const parts = [
    item.owner,
    session &&
      ((session.queued && 'queued') ||
        (session.willWake && 'waking') ||
        session.state.replace('_', ' ')),
    taken && (item.capHours ? `${taken} of ${span(item.capHours * HOUR)}` : taken),
    hold && `held by ${hold}`,
    first.length > 0 && `after ${listed(first)}`,
  ];
  const words = standing === item.state ? journeyOf(view, item).words : standing;
  return row(item, parts.filter(Boolean).join(', '), words.padEnd(10));
}
