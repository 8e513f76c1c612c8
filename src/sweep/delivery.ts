// Gets messages to those whom no hook will reach: the lead that is not running, the worker that
// has ended, and the member whose turn was cut short, or met an API error, before it read.
import { existsSync, statSync } from 'node:fs';
import { adapterOf } from '../agents/registry.ts';
import { explain } from '../base/errors.ts';
import { isLocked } from '../base/locks.ts';
import type { Context } from '../change/context.ts';
import { resume } from '../launch/resume.ts';
import { Mailbox } from '../messages/mailbox.ts';
import { isOpen } from '../room/item.ts';
import { isActive, itemIn } from '../room/room.ts';
import { isHeld } from '../seats/replies.ts';
import { type LifeEvent, transition } from '../sessions/life.ts';
import {
  labelOf,
  launchLock,
  type Member,
  readMember,
  recordEvent,
  saveMember,
} from '../sessions/member.ts';
import { newMember } from '../sessions/new-member.ts';
import { observeOne } from '../sessions/observe.ts';
import { LOCAL } from '../sessions/targets.ts';
import { startsMember } from '../sessions/unheard.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import { nextTryAt } from './back-off.ts';
import { lookAgainAt, type RoomDuty } from './duty.ts';
import { mayStartIn, membersOf } from './members.ts';

/** How long an idle member's own hook is given to wake it. */
const GRACE_MS = 20_000;

export const deliveryDuty: RoomDuty = {
  name: 'delivering messages',
  async run({ context, view }) {
    const { home } = context;
    const room = view.room.name;
    const lead = readMember(home, room, 'lead') ?? newMember(home, { room, name: 'lead' }, 'lead');
    const others = membersOf(home, view)
      .map(({ member }) => member)
      .filter(({ role }) => role !== 'lead');
    const due: number[] = [];
    for (const member of [lead, ...others]) {
      const at = await reach(context, view, member);
      if (at) due.push(at);
    }
    return lookAgainAt(due);
  },
};

/** Gives the time to look again, when something is left to do. */
async function reach(
  context: Context,
  view: RoomView,
  member: Member,
): Promise<number | undefined> {
  const { home } = context;
  const mailbox = new Mailbox(home, member.room, member.name);
  const adapter = adapterOf(home.config(), member.backend);
  const session = view.activity.sessions.find((each) => each.member === member.name);
  // A bell that was emptied or deleted must not hide what the log still holds.
  if (session?.state === 'idle' && !mailbox.hasMail()) await mailbox.ringIfUnread();
  const canHear = adapter.hasHooks || session?.state === 'not_open';
  if (!mailbox.hasMail() || !canHear || member.leaving || view.room.brief.closed) return undefined;
  if (await isHeld(context, member)) return undefined;
  if (isLocked(launchLock(home, member))) return Date.now() + 2000;

  const { state, since = 0, unreachable, deaf, failure } = (await observeOne(home, member)).session;
  if (state === 'not_open') {
    return isWorthStarting(context, view, member, mailbox) ? startFor(context, member) : undefined;
  }
  if (unreachable && !deaf && !member.retries) return undefined;
  // A usage limit or a failed login would only fail again, and is left alone.
  const mayPass = failure === 'api_error';
  if (state !== 'idle' && !mayPass) return Date.now() + GRACE_MS;
  if (!isActive(view.room)) return undefined;
  const rungAt = statSync(mailbox.bell, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const dueAt = Math.max(Math.max(since, rungAt) + GRACE_MS, nextTryAt(member.retries));
  if (context.now().getTime() < dueAt) return dueAt;
  const { retries } = await record(context, member, {
    type: 'retried',
    at: context.now().getTime(),
  });
  await mailbox.rewind();
  return nextTryAt(retries);
}

function isWorthStarting(
  { home }: Context,
  view: RoomView,
  member: Member,
  mailbox: Mailbox,
): boolean {
  if (!mayStartIn(home, view) || (member.intent !== 'run' && member.intent !== 'ended'))
    return false;
  const unread = mailbox.unread();
  if (member.role === 'lead') {
    const { leadless, leadSession, repos } = view.room.brief;
    const isForTalkAlone = repos.length === 0 && !unread.some(({ to }) => to === 'lead');
    return unread.length > 0 && (leadSession !== '' || !(leadless || isForTalkAlone));
  }
  if (!member.launch || !unread.some((message) => startsMember(home, member, message)))
    return false;
  const item = itemIn(view.room, labelOf(member));
  const hasWork = member.role === 'seat' || (item !== undefined && isOpen(item));
  return hasWork && (member.target !== LOCAL || existsSync(member.cwd));
}

/** The try is counted first, and the count is cleared when the member reads its messages. */
async function startFor(context: Context, member: Member): Promise<number> {
  const now = context.now().getTime();
  const dueAt = nextTryAt(member.retries);
  if (now < dueAt) return dueAt;
  const counted = await record(context, member, { type: 'retried', at: now });
  await resume(context, member, { oneShot: member.role === 'lead' }).catch((error) =>
    record(context, counted, { type: 'retryFailed', cause: explain(error).replace(/\.$/, '') }),
  );
  return nextTryAt(counted.retries);
}

/** A lead that has never run has no file yet, and is given one to hold the count. */
async function record({ home }: Context, member: Member, event: LifeEvent): Promise<Member> {
  const stored = await recordEvent(home, member, event);
  if (stored) return stored;
  const created = transition(member, event);
  await saveMember(home, created);
  return created;
}
