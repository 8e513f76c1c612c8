// Each state as a shape, a word and a colour, so that any one of the three is enough.
import type { Session, SessionState } from '../../src/room/activity.ts';
import type { ItemState } from '../../src/room/item.ts';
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

const ITEM_MARKS: Record<ItemState, [string, Tone?]> = {
  todo: ['○', 'faint'],
  doing: ['●', 'good'],
  blocked: ['▲', 'bad'],
  review: ['◐', 'special'],
  done: ['✓', 'faint'],
  dropped: ['✗', 'faint'],
};

const SESSION_MARKS: Record<SessionState, Mark> = {
  idle: { shape: '○', word: 'idle' },
  busy: { shape: '●', word: 'busy', tone: 'good' },
  waiting: { shape: '◆', word: 'waiting', tone: 'warn' },
  starting: { shape: '◌', word: 'starting', tone: 'accent' },
  not_open: { shape: '□', word: 'ended', tone: 'faint' },
  unknown: { shape: '?', word: 'unknown', tone: 'faint' },
  limited: { shape: '▲', word: 'limited', tone: 'bad' },
  no_status: { shape: '●', word: 'running' },
};

export function statusMark(status: Status): Mark {
  const [shape, tone] = STATUS_MARKS[status];
  return { shape, tone, word: status === 'waiting_outside' ? 'waiting' : statusLabel(status) };
}

export function itemMark(state: ItemState): Mark {
  const [shape, tone] = ITEM_MARKS[state];
  return { shape, tone, word: state };
}

export function sessionMark({
  state,
  lost,
  queued,
}: Pick<Session, 'state' | 'lost' | 'queued'>): Mark {
  if (lost) return { shape: '▲', word: 'lost', tone: 'bad' };
  return queued ? { shape: '◌', word: 'queued', tone: 'faint' } : SESSION_MARKS[state];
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
