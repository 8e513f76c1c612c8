// What a member is told whenever its context begins anew: at a start, a resume or a compaction.

import { shorten } from '../base/text.ts';
import type { Home } from '../record/home.ts';
import type { Session } from '../room/activity.ts';
import { isUndecided } from '../room/card.ts';
import { isOpen } from '../room/item.ts';
import { describeStep, nextStepsOf } from '../room/next-steps.ts';
import { titleForAgent } from '../room/record.ts';
import { describeWarning } from '../room/warning.ts';
import { labelOf, type Member } from '../sessions/member.ts';
import { readRoomView } from '../snapshot/snapshot.ts';
import { workerBriefing } from './worker-briefing.ts';

const MOST_ROWS = 12;
const ROW_LENGTH = 140;

export async function briefingFor(home: Home, member: Member): Promise<string> {
  if (member.role === 'lead') return leadBriefing(home, member);
  const { room, name } = member;
  if (member.role !== 'worker')
    return `[rooms] You are "${name}", a ${member.role} in the room ${room}.`;
  return workerBriefing(home, room, labelOf(member));
}

async function leadBriefing(home: Home, member: Member): Promise<string> {
  const { room, plan, activity, warnings } = await readRoomView(home, member.room);
  const stateOf = (id: string, state: string) =>
    plan.startable.some((it) => it.id === id) ? 'ready' : state;
  const mode = room.brief.paused ? ' It is paused: start nothing.' : '';
  return [
    `[rooms] You lead the room ${room.name}: ${shorten(titleForAgent(room.brief), ROW_LENGTH)}.${mode}`,
    member.launch ? '' : 'Load the rooms:lead skill before you act on it.',
    list(
      'Team (do not start these again)',
      activity.sessions.filter(({ role }) => role !== 'lead').map(rosterRow),
    ),
    list(
      'Open items',
      room.items
        .filter(isOpen)
        .map((item) => `${item.id} ${stateOf(item.id, item.state)}: ${titleForAgent(item)}`),
    ),
    list(
      'Finished work, and its next command',
      nextStepsOf(room, activity).map((step) => `${step.item.id} ${describeStep(step)}`),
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
