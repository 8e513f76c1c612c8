// Each state as a shape, a word and a colour, so that any one of the three is enough.

import type { ItemDescription, ItemStage } from '../../src/describe/item.ts';
import { sessionState } from '../../src/describe/session.ts';
import type { Session, SessionState } from '../../src/room/activity.ts';
import { type Status, statusLabel } from '../../src/room/status.ts';
import { type Line, line, type Tone, toned } from './line.ts';

export type Mark = { shape: string; word: string; tone?: Tone };

const STATUS_MARKS: Record<Status, [string, Tone]> = {
  stuck: ['▲', 'bad'],
  needs_you: ['◆', 'warn'],
  moving: ['●', 'good'],
  waiting_outside: ['◌', 'accent'],
  paused: ['‖', 'faint'],
  idle: ['○', 'faint'],
  done: ['✓', 'faint'],
};

const ITEM_SHAPES: Record<ItemStage, string> = {
  todo: '○',
  doing: '●',
  stalled: '▲',
  blocked: '▲',
  review: '◐',
  accepted: '◕',
  merged: '◉',
  pull_request: '◌',
  landed: '✓',
  done: '✓',
  dropped: '✗',
};

const SESSION_SHAPES: Record<SessionState, string> = {
  idle: '○',
  busy: '●',
  waiting: '◆',
  starting: '◌',
  not_open: '□',
  unknown: '?',
  limited: '▲',
  no_status: '●',
};

export function statusMark(status: Status): Mark {
  const [shape, tone] = STATUS_MARKS[status];
  return { shape, tone, word: status === 'waiting_outside' ? 'waiting' : statusLabel(status) };
}

export function itemMark({ stage, label }: ItemDescription): Mark {
  return { shape: ITEM_SHAPES[stage], tone: label.tone, word: label.text };
}

export function sessionMark(session: Pick<Session, 'state' | 'lost' | 'queued'>): Mark {
  const { text, tone } = sessionState(session);
  const shape = (session.lost && '▲') || (session.queued && '◌') || SESSION_SHAPES[session.state];
  return { shape, tone, word: text };
}

export function shapeOf({ shape, tone }: Mark): Line {
  return line(toned(tone, `${shape} `));
}

export function wordOf({ word, tone }: Mark): Line {
  return line(toned(tone, word));
}

export function marked(mark: Mark): Line {
  return line(shapeOf(mark), wordOf(mark));
}

export function dollars(amount: number | undefined): string {
  return amount ? `$${amount.toFixed(2)}` : '';
}
