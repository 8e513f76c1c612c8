// Who holds the home's slots for workers, and who waits for one. It reads files and runs nothing.

import type { Home } from '../record/home.ts';
import { loadRoom } from '../room/load.ts';
import { planOf } from '../room/plan.ts';
import {
  homeCap,
  inTurn,
  isUnderHomeCap,
  type RoomLoad,
  type Slots,
  type Waiter,
} from '../room/queue.ts';
import { isActive, itemIn, type Room } from '../room/room.ts';
import { downFile } from '../state/files/members.ts';
import {
  isBeingStarted,
  labelOf,
  listMembers,
  type Member,
  type MemberKey,
  roomsWithMembers,
} from './member.ts';

export type HomeQueue = { slots: Slots; line: Waiter[] };

type Options = {
  /** One who asks for a slot now. It stands in the line, whether or not it was queued. */
  asking?: Member;
  /** Whether a queued worker could not use a slot anyway. */
  isHeld?(member: Member): Promise<unknown>;
  /** Every room that is not archived, from a caller that knows them and asks often. */
  listed?: string[];
};

export async function readHomeQueue(home: Home, options: Options = {}): Promise<HomeQueue> {
  const names = new Set([
    ...(options.listed ?? roomsWithMembers(home)),
    ...(options.asking ? [options.asking.room] : []),
  ]);
  const loads: RoomLoad[] = [];
  for (const name of [...names].sort()) {
    // A room that cannot be read holds up no other.
    const load = await loadOf(home, name, options).catch(() => undefined);
    if (load) loads.push(load);
  }
  const taken = loads.reduce((sum, { running }) => sum + running, 0);
  return { slots: { cap: homeCap(home.config()), taken }, line: inTurn(loads) };
}

/** Counting from one. A worker that waits for something other than the home's cap has none. */
export function placeIn({ line }: HomeQueue, { room, name }: MemberKey): number | undefined {
  return line.findIndex((waiter) => waiter.room === room && waiter.name === name) + 1 || undefined;
}

async function loadOf(home: Home, name: string, options: Options): Promise<RoomLoad | undefined> {
  const asking = options.asking?.room === name ? options.asking : undefined;
  const workers = listMembers(home, name).filter(
    (member) => member.role === 'worker' && member.name !== asking?.name,
  );
  // Asked before the room is read, so that a start which ends in between is still counted.
  const starting = workers.filter((member) => isBeingStarted(home, member));
  const others = workers.filter((member) => !starting.includes(member));
  const queued = others.filter(({ intent }) => intent === 'queued');
  const alive = others.filter(mayBeAtWork);
  if (!asking && starting.length + queued.length + alive.length === 0) return undefined;
  const room = await loadRoom(home, name);
  const config = home.config();
  if (room.brief.closed || !isUnderHomeCap(config, room.brief)) return undefined;

  const itemOf = (member: Member) => itemIn(room, labelOf(member));
  const doing = alive.filter((member) => itemOf(member)?.state === 'doing');
  const isStalled = doing.some(({ limit }) => limit);
  const ready = isStalled ? [] : await readyAmong(home, room, queued, options);
  const inProgress = room.items.filter(
    (item) => item.state === 'doing' || starting.some((member) => itemOf(member) === item),
  );
  return {
    running: [...starting, ...doing].filter((member) => !itemOf(member)?.isChat).length,
    spare: config.hallMonitor.maxThreads - inProgress.length,
    waiting: [...ready, ...(asking ? [asking] : [])].map(waiterOf),
  };
}

/** A worker that has ended or fallen silent gives up its slot, so the queue moves with nobody there. */
function mayBeAtWork({ intent, launch, exitReportedFor, unreported }: Member): boolean {
  const hasExited = launch !== undefined && exitReportedFor === launch.id;
  return intent === 'run' && !hasExited && unreported !== 'silent';
}

async function readyAmong(home: Home, room: Room, queued: Member[], { isHeld }: Options) {
  if (queued.length === 0 || !isActive(room) || downFile(home, room.name).exists()) return [];
  const { holds } = planOf(room);
  const ready: Member[] = [];
  for (const member of queued) {
    const id = labelOf(member);
    const isWanted = itemIn(room, id)?.state === 'todo' && !holds.has(id);
    if (isWanted && !(await isHeld?.(member))) ready.push(member);
  }
  return ready;
}

function waiterOf({ room, name, intent, queuedAt }: Member): Waiter {
  return { room, name, since: intent === 'queued' ? (queuedAt ?? 0) : Date.now() };
}
