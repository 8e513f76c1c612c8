// What a member is told whenever its context begins anew: at a start, a resume or a compaction.

import { explain } from '../base/errors.ts';
import { printable, shorten } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import type { Session } from '../room/activity.ts';
import { isUndecided } from '../room/card.ts';
import { isOpen } from '../room/item.ts';
import { loadRecord } from '../room/load.ts';
import { describeWarning } from '../room/warning.ts';
import { labelOf, type Member } from '../sessions/member.ts';
import { readRoomView } from '../snapshot/snapshot.ts';

const MOST_ROWS = 12;
const ROW_LENGTH = 110;
const ITEM_LENGTH = 7000;

export async function briefingFor(home: Home, member: Member): Promise<string> {
  if (member.role === 'lead') return leadBriefing(home, member);
  const { room, name } = member;
  if (member.role !== 'worker')
    return `[rooms] You are "${name}", a ${member.role} in the room ${room}.`;
  const id = labelOf(member);
  const text = printable(await loadRecord(home, room, id).then(({ doc }) => doc.text, explain));
  const rest = text.length > ITEM_LENGTH ? `\n… Read the rest with \`rooms show . ${id}\`.` : '';
  const opening = `[rooms] You are the worker on ${id} in the room ${room}. The item as it stands:`;
  return `${opening}\n\n${text.slice(0, ITEM_LENGTH)}${rest}`;
}

async function leadBriefing(home: Home, member: Member): Promise<string> {
  const { room, plan, activity, warnings } = await readRoomView(home, member.room);
  const stateOf = (id: string, state: string) =>
    plan.startable.some((it) => it.id === id) ? 'ready' : state;
  const mode = room.brief.paused ? ' It is paused: start nothing.' : '';
  return [
    `[rooms] You lead the room ${room.name}: ${shorten(room.title, ROW_LENGTH)}.${mode}`,
    member.launch ? '' : 'Load the rooms:lead skill before you act on it.',
    list(
      'Team (do not start these again)',
      activity.sessions.filter(({ role }) => role !== 'lead').map(rosterRow),
    ),
    list(
      'Open items',
      room.items
        .filter(isOpen)
        .map(({ id, state, title }) => `${id} ${stateOf(id, state)}: ${title}`),
    ),
    list(
      'Open cards',
      room.cards.filter(isUndecided).map(({ id, title }) => `${id}: ${title}`),
    ),
    list('Warnings', warnings.map(describeWarning)),
  ]
    .filter(Boolean)
    .join('\n');
}

function rosterRow({ member, role, state, queued, lost }: Session): string {
  const condition = (queued && 'queued') || (lost && 'lost; `rooms up .` brings it back') || state;
  return `${labelOf({ role, name: member })} (${role}): ${condition}`;
}

function list(heading: string, rows: string[]): string {
  if (rows.length === 0) return '';
  const shown = rows.slice(-MOST_ROWS).map((row) => `- ${shorten(row, ROW_LENGTH)}`);
  const more =
    rows.length > MOST_ROWS
      ? [`- and ${rows.length - MOST_ROWS} more: see \`rooms status .\``]
      : [];
  return [`${heading}:`, ...shown, ...more].join('\n');
}
