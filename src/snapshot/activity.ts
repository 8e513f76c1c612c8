import { existsSync } from 'node:fs';
import { MINUTE } from '../base/time.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import type { Activity, Session } from '../room/activity.ts';
import { doingNow } from '../sessions/doing.ts';
import { listMembers, type Member } from '../sessions/member.ts';
import { observe } from '../sessions/observe.ts';
import { recoverMembersOnce } from '../sessions/recover.ts';
import { type HomeQueue, placeIn, readHomeQueue } from '../sessions/slots.ts';
import { LOCAL } from '../sessions/targets.ts';
import { startsMember } from '../sessions/unheard.ts';
import { pullRequestsFile } from '../state/files/github.ts';
import { downFile } from '../state/files/members.ts';
import { exchangeFile } from '../state/files/messages.ts';
import { unmergedFile } from '../state/files/workspace.ts';
import { runningGates } from '../workspace/gate-progress.ts';

/** A worker that a message has not brought back by now is no longer counted on to come. */
const RESUMED_WITHIN_MS = 5 * MINUTE;

/** `isWholeHome`: the names are those of every room that is not archived. */
export type Scope = { isWholeHome?: boolean };

/** What the members of these rooms are doing now, by room name. */
export async function readActivity(
  home: Home,
  names: string[],
  { isWholeHome }: Scope = {},
): Promise<Map<string, Activity>> {
  if (names.length > 0) await recoverMembersOnce(home);
  const activities = new Map<string, Activity>();
  for (const name of names) {
    const leadHasMail = new Mailbox(home, name, 'lead').hasMail();
    const isMerging = runningGates(home, name).some(({ stage }) => stage !== 'turn');
    const unmerged = unmergedFile(home, name).read()?.items;
    const pullRequests = pullRequestsFile(home, name)
      .read()
      ?.open.map(({ status }) => status);
    activities.set(name, {
      sessions: [],
      prompts: [],
      leadHasMail,
      isMerging,
      unmerged,
      pullRequests,
    });
  }
  const members = names.flatMap((name) => listMembers(home, name));
  for (const { member, session, prompts } of await observe(home, members)) {
    const doing = session.state === 'busy' && (await doingNow(home, member));
    activities
      .get(session.room)
      ?.sessions.push({ ...session, ...outlookOf(home, member, session), ...(doing && { doing }) });
    activities.get(session.room)?.prompts.push(...prompts);
  }
  await addQueuePlaces(home, [...activities.values()], isWholeHome ? names : undefined);
  return activities;
}

async function addQueuePlaces(
  home: Home,
  activities: Activity[],
  listed?: string[],
): Promise<void> {
  let queue: HomeQueue | undefined;
  for (const activity of activities) {
    for (const session of activity.sessions.filter(({ queued }) => queued)) {
      queue ??= await readHomeQueue(home, { listed });
      session.queuePlace = placeIn(queue, { room: session.room, name: session.member });
      if (session.queuePlace) activity.slots = queue.slots;
    }
  }
}

function outlookOf(home: Home, member: Member, { state }: Session): Partial<Session> {
  const { room, name, role } = member;
  if (role === 'lead') return { question: exchangeFile(home, room, name).read()?.question };
  if (role !== 'worker' || member.leaving || (state !== 'idle' && state !== 'not_open')) return {};
  const mailbox = new Mailbox(home, room, name);
  if (!mailbox.hasMail()) return {};
  if (state === 'idle') return { willWake: true };
  // The sweeper brings back a worker that was not stopped, for a message that is addressed to it.
  const mayResume =
    (member.intent === 'run' || member.intent === 'ended') &&
    member.launch !== undefined &&
    !member.retries?.cause &&
    !downFile(home, room).exists() &&
    (member.target !== LOCAL || existsSync(member.cwd));
  const isFresh = (at: string) => Date.now() - Date.parse(at) < RESUMED_WITHIN_MS;
  const isDue =
    mayResume && mailbox.unread().some((it) => startsMember(home, member, it) && isFresh(it.at));
  return isDue ? { willWake: true } : {};
}
