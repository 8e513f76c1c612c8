// The detail pane's content for each kind of entry. Sessions show their live pane instead.

import { ownValue } from '../../src/base/own-value.ts';
import type { Message } from '../../src/messages/message.ts';
import { describeWarning } from '../../src/room/warning.ts';
import type { Entry } from '../entries/entry.ts';
import { bold, faint, joined, type Line, line, toned } from '../text/line.ts';
import { markdown } from '../text/markdown.ts';
import { stacked, wrapped } from '../text/wrap.ts';
import { cardDetail } from './card.ts';
import { type Detail, keyHint } from './detail.ts';
import { digestDetail } from './digest.ts';
import { localTime } from './facts.ts';
import { otherSessionDetail } from './other-session.ts';
import { itemDetail, recordDetail, roomDetail } from './record.ts';
import { KIND_TONES } from './rows.ts';

export function detailOf(entry: Entry, width: number): Detail {
  switch (entry.kind) {
    case 'card':
      return cardDetail(entry, width);
    case 'item':
      return itemDetail(entry, width);
    case 'room':
      return roomDetail(entry.view, width);
    case 'document':
      return recordDetail(entry.view, entry.record, width);
    case 'alarm':
      return alarmDetail(entry, width);
    case 'lost':
      return lostDetail(entry, width);
    case 'digest':
      return digestDetail(entry, width);
    case 'other':
      return otherSessionDetail(entry.other, width);
    case 'reply':
      return { ...threadDetail(entry, width), title: line(`Unread from ${entry.message.from}`) };
    case 'message':
      return threadDetail(entry, width);
    default:
      return { title: [], lines: [] };
  }
}

function alarmDetail({ view }: Entry<'alarm'>, width: number): Detail {
  return {
    title: line(toned('bad', 'Stuck')),
    badge: line(toned('accent', view.room.name)),
    lines: stacked(
      wrapped(bold(view.sentence), width),
      view.remedy && keyHint('Enter', view.remedy.label, width),
      view.warnings.flatMap((warning) =>
        wrapped(describeWarning(warning), width, toned('warn', '! ')),
      ),
    ),
  };
}

function lostDetail({ sessions }: Entry<'lost'>, width: number): Detail {
  return {
    title: line(toned('bad', 'Lost sessions')),
    lines: stacked(
      wrapped(bold('These should be running, and a crash or a reboot ended them.'), width),
      keyHint('Enter', 'Bring them back, each where it left off', width),
      sessions.map(({ room, member }) => line(faint('• '), toned('accent', room), ` ${member}`)),
    ),
  };
}

function threadDetail(
  { view, message, thread }: Entry<'message' | 'reply'>,
  width: number,
): Detail {
  const said = (one: Message): Line[] => {
    const who = line(one === message ? bold(one.from) : one.from, faint(' to '), one.to);
    const kind = toned(ownValue(KIND_TONES, one.kind) ?? 'faint', one.kind);
    const heading = joined([who, kind, faint(localTime(one.at, view.now))]);
    return [heading, ...markdown(one.text, width - 2).map((row) => line('  ', row))];
  };
  return {
    title: joined([`#${message.id}`, thread.length > 1 && faint(`thread of ${thread.length}`)]),
    badge: line(toned('accent', view.room.name)),
    lines: stacked(...thread.map(said)),
  };
}
