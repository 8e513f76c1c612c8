// One row for each kind of entry. Columns drop out, least needed first, as the pane narrows.

import { ownValue } from '../../src/base/own-value.ts';
import { plural, shorten } from '../../src/base/text.ts';
import { describeCard } from '../../src/describe/card.ts';
import { describeItem } from '../../src/describe/item.ts';
import { sessionNote } from '../../src/describe/session.ts';
import type { Message } from '../../src/messages/message.ts';
import { isOpen } from '../../src/room/item.ts';
import type { Entry } from '../entries/entry.ts';
import {
  bold,
  clipped,
  faint,
  fitted,
  joined,
  type Line,
  line,
  type Part,
  restyled,
  spread,
  type Tone,
  toned,
  widthOf,
} from '../text/line.ts';
import { withCode } from '../text/markdown.ts';
import { dollars, itemMark, sessionMark, shapeOf, statusMark, wordOf } from '../text/marks.ts';
import { titleLine } from './card.ts';
import { headingRow } from './detail.ts';
import { digestSummary } from './digest.ts';
import {
  age,
  cardAge,
  drawn,
  itemCost,
  itemTime,
  localTime,
  roomCost,
  unreadTag,
} from './facts.ts';
import { otherSessionRow } from './other-session.ts';

/** `room` is the width of the column for the room's name, which is 0 when there is only one. */
export type Columns = { width: number; room: number; id: number; member: number };

/** Fits `to review`. A longer stage is rare, and pushes its own title along. */
const STAGE_WIDTH = 9;

/** Markdown's `**bold**`, and not a glob. */
const BOLD = /\*\*(\w[^*]*)\*\*/g;

export const KIND_TONES: Partial<Record<Message['kind'], Tone>> = {
  decision: 'special',
  warning: 'bad',
  question: 'warn',
  answer: 'good',
};

export function columnsFor(entries: Entry[], width: number): Columns {
  const names = new Set<string>();
  let id = 3;
  let member = 4;
  for (const entry of entries) {
    if ('view' in entry) names.add(entry.view.room.name);
    if (entry.kind === 'item') id = Math.max(id, entry.item.id.length);
    if (entry.kind === 'card') id = Math.max(id, entry.card.id.length);
    if (entry.kind === 'document') id = Math.max(id, entry.record.id.length);
    if (entry.kind === 'session') member = Math.max(member, entry.session.member.length);
    if (entry.kind === 'message' || entry.kind === 'reply')
      member = Math.max(member, entry.message.from.length);
  }
  const longest = Math.max(0, ...[...names].map((name) => name.length));
  const room = names.size > 1 ? Math.min(longest, Math.floor(width / 5.5)) : 0;
  const air = Number(width >= 70);
  return { width, room, id: id + air, member: Math.min(member + air, Math.floor(width / 5)) };
}

export function rowOf(entry: Entry, columns: Columns): Line {
  const { width } = columns;
  switch (entry.kind) {
    case 'heading':
      return headingRow(entry.text, width);
    case 'note':
      return line('  ', restyled(line(shorten(entry.text, width)), { italic: true }));
    case 'card':
      return cardRow(entry, columns);
    case 'alarm': {
      const start = line(toned('bad', '▲ '), cell('', columns.id), roomCell(entry, columns));
      const remedy = width >= 70 && faint(entry.view.remedy?.label.toLowerCase() ?? '');
      return spread(line(start, entry.view.sentence), remedy, width);
    }
    case 'lost':
      return line(
        toned('bad', '▲ '),
        `Bring back ${plural(entry.sessions.length, 'lost session')}`,
      );
    case 'digest':
      return line(toned('accent', '≡ '), 'While you were away', faint(`  ${digestSummary(entry)}`));
    case 'room':
      return roomRow(entry, width);
    case 'document': {
      const { id, title, status } = entry.record;
      const state = toned(status === 'agreed' ? 'faint' : 'warn', status);
      return line('  ', faint('§ '), cell(id, columns.id), cell(state, STAGE_WIDTH), title);
    }
    case 'item':
      return itemRow(entry, columns);
    case 'session':
      return sessionRow(entry, columns);
    case 'other':
      return otherSessionRow(entry.other, width);
    case 'reply':
      return replyRow(entry, columns);
    case 'message':
      return messageRow(entry, columns);
    case 'all':
      return [];
  }
}

/** A column and the gap after it. */
function cell(part: Part, width: number): Line {
  return width > 0 ? line(fitted(part, width), ' ') : [];
}

function endCell(part: Part, width: number): Line {
  return line(' ', fitted(part, width, 'right'));
}

function roomCell(
  { view }: Entry<'card' | 'alarm' | 'session' | 'message' | 'reply'>,
  { room, width }: Columns,
): Line {
  return line(cell(toned('accent', view.room.name), room), room > 0 && width >= 70 && ' ');
}

function cardRow(entry: Entry<'card'>, columns: Columns): Line {
  const { card, stage } = entry;
  const { width } = columns;
  const shape = stage === 'open' ? toned(card.urgent ? 'bad' : 'warn', '◆ ') : faint('◇ ');
  const start = line(shape, cell(card.id, columns.id), roomCell(entry, columns), titleLine(card));
  const age = faint(cardAge(entry));
  const tag = drawn(describeCard(card, stage, entry.view.now.getTime()).tag);
  if (width >= 70) return spread(start, line(tag, endCell(age, 4)), width);
  if (stage === 'going_ahead') return spread(start, tag, width);
  return spread(start, width >= 44 && age, width);
}

function roomRow({ view }: Entry<'room'>, width: number): Line {
  const { name, items } = view.room;
  const mark = statusMark(view.status);
  const done = items.length - items.filter(isOpen).length;
  const start = line(shapeOf(mark), bold(name), '  ', toned(mark.tone, view.sentence));
  const warnings = view.warnings.length > 0 && toned('warn', `! ${view.warnings.length}`);
  const progress = width >= 70 && items.length > 0 && faint(`${done}/${items.length}`);
  const cost = width >= 44 && faint(dollars(roomCost(view)));
  return spread(start, joined([warnings, progress, cost], '  '), width);
}

function itemRow({ view, item }: Entry<'item'>, { width, id }: Columns): Line {
  const description = describeItem(view, item);
  const mark = itemMark(description);
  const stage = mark.word.length > STAGE_WIDTH ? mark.word.length + 1 : STAGE_WIDTH;
  const title = withCode(item.title, isOpen(item) ? {} : { tone: 'faint' });
  const start = line('  ', shapeOf(mark), cell(item.id, id), cell(wordOf(mark), stage), title);
  const end = line(
    width >= 50 && clipped(drawn(description.note), Math.floor(width / 3.5)),
    width >= 84 && line('  ', fitted(faint(item.owner), 8)),
    width >= 68 && endCell(itemTime(view, item), 9),
    width >= 76 && endCell(faint(dollars(itemCost(view, item))), 6),
  );
  return spread(start, widthOf(end) > 0 && end, width);
}

function sessionRow(entry: Entry<'session'>, columns: Columns): Line {
  const { view, session } = entry;
  const mark = sessionMark(session);
  const start = line(
    shapeOf(mark),
    roomCell(entry, columns),
    cell(session.member, columns.member),
    cell(wordOf(mark), 8),
    joined([unreadTag(view, session.member), drawn(sessionNote(view, session))]),
  );
  const since = session.since ? age(view.now.getTime() - session.since) : '';
  const end = line(faint(since), endCell(faint(dollars(session.costUsd)), 6));
  return spread(start, columns.width >= 70 && end, columns.width);
}

function replyRow(entry: Entry<'reply'>, columns: Columns): Line {
  const { view, message, thread } = entry;
  const { width } = columns;
  const start = line(
    toned('accent', '› '),
    cell(bold(message.from), columns.member),
    roomCell(entry, columns),
    withCode(shorten(message.text.replace(BOLD, '$1'), width)),
  );
  const waited = faint(age(view.now.getTime() - Date.parse(message.at)));
  const end = line(thread.length > 1 && unreadTag(view, message.from), endCell(waited, 4));
  return spread(start, width >= 44 && end, width);
}

function messageRow(entry: Entry<'message'>, columns: Columns): Line {
  const { view, message, thread } = entry;
  const { from, to, kind, text } = message;
  const isRoomy = columns.width >= 50;
  const start = line(
    isRoomy && cell(faint(localTime(message.at, view.now)), 5),
    isRoomy && roomCell(entry, columns),
  );
  if (kind === 'join' || kind === 'leave') {
    return line(start, faint(kind === 'join' ? `→ ${from} joined` : `← ${from} left`));
  }
  return line(
    start,
    cell(from === 'rooms' ? faint(from) : bold(from), columns.member),
    message !== thread[0] && faint(message === thread.at(-1) ? '└ ' : '├ '),
    view.unread.some(({ id }) => id === message.id) && toned('accent', 'unread '),
    kind !== 'status' && toned(ownValue(KIND_TONES, kind), `${kind} `),
    to !== 'lead' && faint(`@${to} `),
    withCode(shorten(text.trim().replace(/\n+/g, ' · '), columns.width)),
  );
}
