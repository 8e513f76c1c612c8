import { span } from '../../src/base/time.ts';
import type { RoomDigest } from '../../src/snapshot/digest.ts';
import type { Entry } from '../entries/entry.ts';
import { bold, faint, joined, type Line, line } from '../text/line.ts';
import { dollars } from '../text/marks.ts';
import { stacked, wrapped } from '../text/wrap.ts';
import type { Detail } from './detail.ts';
import { localTime } from './facts.ts';

const COUNTED = ['finished', 'decided', 'defaulted', 'unread'] as const;

export function digestSummary({ rooms }: Entry<'digest'>): string {
  const counts = COUNTED.map((name) => [rooms.flatMap((room) => room[name]).length, name]);
  const spent = dollars(rooms.reduce((sum, room) => sum + room.spent_usd, 0));
  const parts = counts.filter(([count]) => count !== 0).map((pair) => pair.join(' '));
  return [...parts, spent].filter(Boolean).join(', ');
}

export function digestDetail({ since, now, rooms }: Entry<'digest'>, width: number): Detail {
  const lines = stacked(...rooms.map((room) => roomLines(room, now, width)));
  return {
    title: line(`The last ${span(now.getTime() - since.getTime())}`),
    lines: lines.length > 0 ? lines : [line(faint('Nothing was finished or decided.'))],
  };
}

function roomLines(digest: RoomDigest, now: Date, width: number): Line[] {
  const happenings = [...COUNTED.flatMap((name) => digest[name]), ...digest.other];
  return [
    joined([bold(digest.room), faint(dollars(digest.spent_usd))]),
    ...happenings
      .sort((a, b) => a.at.localeCompare(b.at))
      .flatMap(({ at, text }) => wrapped(text, width, faint(`${localTime(at, now)} `))),
  ];
}
