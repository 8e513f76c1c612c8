// A running agent outlives the state folder, which `git clean -fdx` in the home removes. Its pane
// carries what is needed to make it a member again.
import { statSync, utimesSync } from 'node:fs';
import { listPanes, type Pane } from '../../tmux/panes.ts';
import { DEFAULT_BACKEND } from '../agents/registry.ts';
import { ifExists } from '../base/files.ts';
import { withLock } from '../base/locks.ts';
import { MINUTE } from '../base/time.ts';
import { ring } from '../messages/bell.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import { loadRoom, roomExists } from '../room/load.ts';
import { itemIn, type Room } from '../room/room.ts';
import { CONVERSATION_ID } from '../state/content.ts';
import { turnFile } from '../state/files/conversations.ts';
import { panesCheckedFile, sweepWantedFile } from '../state/files/home.ts';
import { locks } from '../state/locks.ts';
import { initState } from '../state/version.ts';
import { bind } from './conversation.ts';
import { findConversation } from './driver.ts';
import { FIRST_MARKS, hasRun, transition } from './life.ts';
import { machineOf } from './machine.ts';
import {
  labelOf,
  type Member,
  type MemberKey,
  readMember,
  saveMember,
  UNKNOWN_LAUNCH,
} from './member.ts';
import { keyInTag, roleNamed, tagsOf } from './names.ts';
import { memberInNote } from './pane-note.ts';
import { HOOK_LEAD_MS } from './state.ts';
import { LOCAL } from './targets.ts';

/** Which messages it had read is lost with the folder, so those of the last minutes are told again. */
const TOLD_AGAIN_MS = 10 * MINUTE;

/** Looks once for each state folder, so it is cheap enough for every listing. */
export async function recoverMembersOnce(home: Home): Promise<void> {
  const mark = panesCheckedFile(home);
  if (mark.exists() || !(await recoverMembers(home))) return;
  try {
    mark.write('');
  } catch {
    // A caller that may only read looks again next time.
  }
}

/** Makes a member of each of this home's live panes that has none. False if tmux did not answer. */
export async function recoverMembers(home: Home, target: string = LOCAL): Promise<boolean> {
  const place = { target, socket: home.env.ROOMS_TMUX_SOCKET || undefined };
  const list = async () => {
    const machine = machineOf(home, { room: '', name: '', ...place });
    // A target that hangs must not hold up a listing.
    return listPanes({ ...machine, target: machine.glance ?? machine.target });
  };
  const panes = await list().catch(() => undefined);
  for (const pane of panes ?? []) {
    const key = keyInTag(pane.tag);
    if (!key || pane.dead || isKnown(home, key)) continue;
    const member = { ...(memberInNote(pane.note) ?? bareMember(key)), ...key, ...place };
    if (!tagsOf(home, member).includes(pane.tag) || !(await roomExists(home, key.room))) continue;
    await withLock(locks.recovery(home), async () => {
      if (isKnown(home, key)) return;
      // A start that failed meanwhile has ended its program, and then forgotten the member.
      const isLive = (await list()).some(({ pid, dead }) => pid === pane.pid && !dead);
      if (isLive) await restore(home, member, pane);
    });
  }
  return panes !== undefined;
}

/** The member as it is stored, or as its pane describes it. */
export async function findMember(home: Home, key: MemberKey): Promise<Member | undefined> {
  const stored = readMember(home, key.room, key.name);
  if (stored && hasRun(stored)) return stored;
  await recoverMembers(home);
  return readMember(home, key.room, key.name);
}

function isKnown(home: Home, { room, name }: MemberKey): boolean {
  const stored = readMember(home, room, name);
  return stored !== undefined && hasRun(stored);
}

/** For a pane from before they carried notes. */
function bareMember(key: MemberKey): Member {
  const place = { backend: DEFAULT_BACKEND, target: LOCAL, cwd: '' };
  return { ...key, role: roleNamed(key.name), ...FIRST_MARKS, ...place, choices: {} };
}

async function restore(home: Home, noted: Member, pane: Pane): Promise<void> {
  initState(home);
  const launch = noted.launch ?? { id: UNKNOWN_LAUNCH, at: Date.now(), hasPrompt: false };
  const running = transition(noted, { type: 'launched', launch, bySweep: false, bySpawn: false });
  const room = await loadRoom(home, noted.room);
  const lead = { room: room.name, name: 'lead' };
  const conversation = await conversationOf(home, room, running, pane);
  const member = conversation
    ? transition(running, { type: 'conversationBegan', conversation })
    : running;
  const mailbox = new Mailbox(home, member.room, member.name);
  if (conversation) {
    const turn = turnFile(home, conversation.id);
    // Unlike `writeTurn`, this replaces a link that a partial deletion left leading nowhere.
    turn.write('idle\n');
    bind(home, member, mailbox.bell);
    // No hook saw that, so it must not outrank what the program says of itself.
    const earlier = new Date(Date.now() - HOOK_LEAD_MS);
    ifExists(() => utimesSync(turn.path, earlier, earlier));
  }
  const since = (statSync(home.state).birthtimeMs || Date.now()) - TOLD_AGAIN_MS;
  // What came before its start was told as it booted.
  await mailbox.reopen(conversation ? Math.max(launch.at, since) : since);
  // A lead that rests between turns has no pane, and may have missed this member's report.
  if (member.role !== 'lead' && room.brief.leadSession && !isKnown(home, lead)) {
    await new Mailbox(home, lead.room, lead.name).reopen(since);
  }
  // The sweeper ended with the old folder.
  ring(sweepWantedFile(home).path);
  // Last, so that a recovery that is killed is done again.
  await saveMember(home, member);
}

/** The record follows a lead or a worker through `/clear`, which the note does not. */
async function conversationOf(home: Home, room: Room, member: Member, pane: Pane) {
  const recorded =
    member.role === 'lead' ? room.brief.leadSession : itemIn(room, labelOf(member))?.agent;
  const noted = member.conversation;
  const launch = member.launch?.id;
  // One that was still booting reports for itself.
  if (!noted && launch !== UNKNOWN_LAUNCH) return undefined;
  if (!recorded || recorded === noted?.id || !CONVERSATION_ID.test(recorded)) return noted;
  const found = await findConversation(home, member, recorded).catch(() => undefined);
  const pid = noted?.pid ?? found?.pid ?? pane.pid;
  return { id: recorded, pid, transcript: found?.transcript, launch, seenAt: Date.now() };
}
