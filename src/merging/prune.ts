import { existsSync, rmSync } from 'node:fs';
import { refuse } from '../base/errors.ts';
import { listFolder } from '../base/files.ts';
import type { Context } from '../change/context.ts';
import { dismiss } from '../launch/stop.ts';
import { lenientRoomRepo, reposOf } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import { normalId } from '../record/layout.ts';
import { fetchRemoteWork, removeRemoteWorktree } from '../remote/targets/sync.ts';
import { isOpen } from '../room/item.ts';
import { asKind, loadRoom, recordIn } from '../room/load.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { hasOpenPullRequest } from '../room/pull-request.ts';
import { itemIn, type Room } from '../room/room.ts';
import { readMember } from '../sessions/member.ts';
import { scratchPath } from '../state/files/workspace.ts';
import { branchOf, INTEGRATION, type RoomRepo, TRIAL } from '../workspace/layout.ts';
import { backUp, type Leftover, leftoverOf, removeLeftover } from '../workspace/leftovers.ts';
import { branchTips } from '../workspace/refs.ts';
import { inMergeQueue } from '../workspace/trial.ts';
import { isCheckoutInUse, spentLandCheckouts } from './land-checkout.ts';
import { tearDown } from './teardown.ts';
import { reportUnasked } from './whereabouts.ts';

export type Pruned = Leftover & {
  scratch?: string;
  removed: boolean;
  /** Why it would have been kept, had it not been named with --discard. */
  discarded?: string;
  /** The ref that holds discarded work. */
  backup?: string;
};

type Plan = { room: Room; roomRepos: RoomRepo[]; discard: string[] | 'all'; yes?: boolean };

/** Lists what could go, and removes it when told `yes`. */
export async function prune(
  context: Context,
  { room: name, yes, discard = [] }: { room: string; yes?: boolean; discard?: string[] },
): Promise<Pruned[]> {
  const room = await loadRoom(context.home, name);
  for (const id of discard) {
    if (isOpen(asKind(recordIn(room, id), 'item')) && !room.brief.closed) {
      refuse(`${id} is still open. Run \`rooms drop ${name} ${id} "<why>"\` first.`);
    }
  }
  // Only an item's branch can show that its work reached the base unasked.
  const finished = room.items.filter((item) => !isOpen(item));
  if (yes && !room.brief.closed) await reportUnasked(context, room, finished);
  return pruneMembers(context, { room, discard, yes });
}

/** The same for all that a room has, as if it were closed. */
export function pruneWhole(
  context: Context,
  room: Room,
  { yes, discard }: { yes?: boolean; discard?: boolean },
): Promise<Pruned[]> {
  const closed = { ...room, brief: { ...room.brief, closed: { outcome: '' } } };
  return pruneMembers(context, { room: closed, discard: discard ? 'all' : [], yes });
}

async function pruneMembers(
  context: Context,
  { room, discard, yes }: Omit<Plan, 'roomRepos'>,
): Promise<Pruned[]> {
  const { home, progress } = context;
  const repos = reposOf(home, room).filter((repo) => existsSync(repo));
  const roomRepos = await Promise.all(repos.map((repo) => lenientRoomRepo(home, room, repo)));
  const pruneEach = async () => {
    const found: Pruned[] = [];
    const checkouts = await spentLandCheckouts(room, roomRepos);
    for (const member of [...checkouts, ...(await finishedMembers(home, room, roomRepos))]) {
      found.push(...(await pruneMember(context, { room, roomRepos, discard, yes }, member)));
    }
    return found;
  };
  const touchesIntegration = yes && room.brief.closed;
  return touchesIntegration
    ? inMergeQueue({ paths: home, room: room.name, show: progress }, pruneEach)
    : pruneEach();
}

/** Those that have left something. The integration branch is last: it vouches for the others. */
async function finishedMembers(home: Home, room: Room, roomRepos: RoomRepo[]): Promise<string[]> {
  const names = listFolder(scratchPath(home, room.name, ''));
  for (const roomRepo of roomRepos) {
    const prefix = branchOf(roomRepo, '');
    for (const branch of (await branchTips(roomRepo.repo, prefix)).keys()) {
      names.push(branch.slice(prefix.length));
    }
  }
  const members = [...new Set(names)]
    .sort()
    .filter((name) => name !== INTEGRATION)
    .map((name) => itemIn(room, normalId(name)) ?? name);
  if (!room.brief.closed) {
    // A job's worker takes up whatever its pull request still needs.
    if (hasNoLead(room) && hasOpenPullRequest(room)) return [];
    return members.flatMap((item) => (typeof item === 'string' || isOpen(item) ? [] : item.id));
  }
  return [
    ...members.map((item) => (typeof item === 'string' ? item : item.id)),
    TRIAL,
    INTEGRATION,
  ];
}

async function pruneMember(context: Context, plan: Plan, member: string): Promise<Pruned[]> {
  const { room, roomRepos, yes } = plan;
  const found: Pruned[] = [];
  for (const roomRepo of roomRepos) {
    const entry = await pruneInRepo(context, plan, roomRepo, member);
    if (entry) found.push(entry);
  }
  const scratch = scratchPath(context.home, room.name, member);
  if (!existsSync(scratch) || found.some(({ kept }) => kept)) return found;
  if (yes) rmSync(scratch, { recursive: true, force: true });
  const [first = { member, removed: Boolean(yes) }, ...others] = found;
  return [{ ...first, scratch }, ...others];
}

async function pruneInRepo(
  context: Context,
  { room, discard, yes }: Plan,
  roomRepo: RoomRepo,
  member: string,
): Promise<Pruned | undefined> {
  const look = async (): Promise<Pruned | undefined> => {
    const uncommittedOnTarget = await fetchRemoteWork(context, room.name, member, {
      orLastCopy: true,
    });
    const leftover = await leftoverOf(roomRepo, member);
    if (!leftover) return undefined;
    if (isCheckoutInUse(context.home, room.name, member)) {
      return { ...leftover, kept: 'the owner has it open', inUse: true, removed: false };
    }
    if (uncommittedOnTarget?.length) leftover.kept ??= 'it has uncommitted changes on its target';
    const isDiscarded = (discard === 'all' || discard.includes(member)) && !leftover.inUse;
    const verdict = isDiscarded && { kept: undefined, discarded: leftover.kept };
    return { ...leftover, ...verdict, removed: false };
  };
  const listed = await look();
  if (!yes || !listed || listed.kept) return listed;
  // Its agent may write until it has ended, so look once more after that.
  const entry = (await endSession(context, room.name, member.toLowerCase()))
    ? await look()
    : listed;
  if (!entry || entry.kept) return entry;
  const backup = entry.discarded ? await backUp(roomRepo, entry) : undefined;
  await tearDown(context, room, roomRepo, entry);
  await removeLeftover(roomRepo, entry);
  await removeRemoteWorktree(context, room.name, member);
  return { ...entry, removed: true, backup };
}

/** Ends a member's session at once, and says whether there may have been one. */
async function endSession(context: Context, room: string, member: string): Promise<boolean> {
  if (!readMember(context.home, room, member)) return false;
  await dismiss(context, { room, member, now: true });
  return true;
}
