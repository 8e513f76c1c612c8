// The lead never polls, so it has to be told of a worker that has gone quiet or run over.

import { MINUTE, span } from '../base/time.ts';
import type { Context } from '../change/context.ts';
import { itemIn } from '../room/room.ts';
import { describeWarning, overrunStage } from '../room/warning.ts';
import { setFlag } from '../sessions/conversation.ts';
import { labelOf, recordEvent } from '../sessions/member.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import type { RoomDuty } from './duty.ts';
import { type MemberSession, mayStartIn, membersOf, warn } from './members.ts';

/** Esc ends a turn with no hook, and so with no reminder. */
const QUIET_LIMIT_MS = 15 * MINUTE;

export const stallDuty: RoomDuty = {
  name: 'noticing stalled workers',
  async run({ context, view }) {
    if (!mayStartIn(context.home, view)) return undefined;
    for (const present of membersOf(context.home, view)) {
      const item = itemIn(view.room, labelOf(present.member));
      if (item?.state !== 'doing' || item.isChat) continue;
      // Make its Stop hook check for a report, in case the item was reopened without telling it.
      const { conversation } = present.member;
      if (conversation) setFlag(context.home, conversation.id, 'reports', true);
      await noticeQuiet(context, present);
      await noticeOverrun(context, view, present);
    }
    return undefined;
  },
};

async function noticeQuiet(context: Context, { member, session }: MemberSession): Promise<void> {
  const quietMs = context.now().getTime() - (session.since ?? Number.POSITIVE_INFINITY);
  if (session.state !== 'idle' || member.unreported === 'silent' || quietMs < QUIET_LIMIT_MS)
    return;
  const id = labelOf(member);
  await recordEvent(context.home, member, { type: 'fellSilent' });
  const text = `${id}'s worker has been idle for ${span(quietMs)} without reporting. See \`rooms peek . ${id}\`.`;
  await warn(context, member.room, { to: 'lead', text, about: id, event: 'silent' });
}

/** Once for each stage that the room's warnings name: over the cap, and well over it. */
async function noticeOverrun(
  context: Context,
  view: RoomView,
  { member, session }: MemberSession,
): Promise<void> {
  const id = labelOf(member);
  const warning = view.warnings.filter((it) => it.kind === 'overrun').find((it) => it.id === id);
  if (!warning || session.state === 'not_open') return;
  const overrun = overrunStage(warning);
  if (overrun === member.overrun) return;
  const text = describeWarning(warning);
  await recordEvent(context.home, member, { type: 'overrunReported', stage: overrun });
  await warn(context, member.room, { to: 'lead', text, about: id, event: 'overrun' });
}
