import { resolve } from 'node:path';
import * as z from 'zod/mini';
import { explain, refuse } from '../../base/errors.ts';
import { expandHome } from '../../base/paths.ts';
import { isAgent } from '../../change/actor.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { reportForcedStart } from '../../change/overrides.ts';
import { requestSweep } from '../../change/sweep-request.ts';
import { bringUp, type Started } from '../../launch/bring-up.ts';
import { checkedChoices, requireModeAllowed } from '../../launch/choices.ts';
import { withHomeSlot } from '../../launch/home-slot.ts';
import { quotaHoldOn } from '../../launch/quota-hold.ts';
import { markStarted } from '../../launch/started.ts';
import type { Home } from '../../record/home.ts';
import { type Item, isOpen, workerOf } from '../../room/item.ts';
import {
  closedObjection,
  isAtWorkerCap,
  prdObjection,
  startObjection,
} from '../../room/item-rules.ts';
import { asKind, loadRecord, loadRoom } from '../../room/load.ts';
import { planOf } from '../../room/plan.ts';
import { describeHold } from '../../room/quota.ts';
import { itemIn, type Room } from '../../room/room.ts';
import { transition } from '../../sessions/life.ts';
import { isBeingStarted, listMembers, readMember, saveMember } from '../../sessions/member.ts';
import { newMember, withLaunchLock } from '../../sessions/new-member.ts';
import { type Observation, observeOne } from '../../sessions/observe.ts';
import { requireSeen } from '../../sessions/pane.ts';
import { defineAction } from '../action.ts';
import { flag, recordId, roomName } from '../inputs.ts';
import { choiceInputs } from '../member-inputs.ts';

const spawnInputs = {
  room: roomName,
  repo: z.optional(z.string()),
  base: z.optional(z.string()),
  ...choiceInputs,
};

const workerInput = z.object({ ...spawnInputs, item: recordId, force: flag });
type WorkerInput = z.output<typeof workerInput>;

export const spawnWorker = defineAction({
  verb: 'spawn',
  summary: 'Start a worker on an item, in its own worktree. At the worker cap it queues.',
  input: workerInput,
  run: (context, input) => startWorker(context, input),
});

async function startWorker(
  context: Context,
  { room, item: id, force = false, ...asked }: WorkerInput,
  onSlotTaken?: () => void,
): Promise<Started> {
  const { home } = context;
  const repo = asked.repo && resolve(expandHome(asked.repo, home.user, context.cwd));
  const choices = checkedChoices(context, { ...asked, repo });
  const item = asKind(await loadRecord(home, room, id), 'item');
  const blank = newMember(home, { room, name: workerOf(item) }, 'worker');
  const known = readMember(home, room, blank.name);
  if (known && isBeingStarted(home, known)) refuse(`${item.id} is being started already.`);

  return withLaunchLock(home, blank, async (observation) => {
    const { member } = observation;
    // The owner is waiting to talk to a chat's worker, so it never queues.
    const mayQueue = !force && !item.isChat && item.state === 'todo';
    const hold = mayQueue ? await quotaHoldOn(context, member, choices.backend) : undefined;
    const hasSlot = await withHomeSlot(context, member, (isFreeInHome) =>
      changeRoom(context, room, async (change) => {
        const current = withReservations(home, await change.room());
        requireStartable(context, current, await change.item(item.id), observation, force);
        const isFull = isAtWorkerCap(current, home.config().hallMonitor.maxThreads);
        if (mayQueue && (isFull || !isFreeInHome || hold)) return false;
        if (force) await reportForcedStart(change, item);
        await saveMember(home, transition(member, { type: 'setUpBegan' }));
        return true;
      }),
    );
    if (hasSlot) {
      onSlotTaken?.();
      const onceUp = () => markStarted(context, room, item);
      return bringUp(context, member, { choices, fresh: true, force, onceUp });
    }
    // The sweeper will start it with its own authority, so the caller's is checked now.
    requireModeAllowed(context, choices.permissionMode, home.config().worker.permissionMode);
    const queued = transition(member, { type: 'queued', at: Date.now(), choices });
    await saveMember(home, queued);
    if (context.actor.kind !== 'sweep') requestSweep(context);
    const { session } = await observeOne(home, queued);
    const waitingFor = hold && describeHold(hold, context.now());
    return { ...session, waitingFor, outcome: 'queued', cwd: '' };
  });
}

export type Attempt = { room: string; member: string } & (
  | { started: Started }
  | { failure: string }
);

/** One member's failure is its own result, and holds up no other. */
export function attempt(room: string, member: string, start: Promise<Started>): Promise<Attempt> {
  return start.then(
    (started) => ({ room, member, started }),
    (error) => ({ room, member, failure: explain(error) }),
  );
}

export const spawnReady = defineAction({
  verb: 'spawn',
  summary: 'Start a worker on every item that is ready.',
  input: z.object(spawnInputs),
  run: (context, input) => spawnSideBySide(context, input, (room) => planOf(room).startable),
});

/**
 * Starts the items that `choose` gives, in its order. Each takes its slot and its locks before the
 * next is chosen, and then their set-ups run at the same time.
 */
export async function spawnSideBySide(
  context: Context,
  input: Omit<WorkerInput, 'item'>,
  choose: (room: Room) => Item[],
): Promise<Attempt[]> {
  const { home } = context;
  const attempts = new Map<string, Promise<Attempt>>();
  let ended = 0;
  for (;;) {
    const room = withReservations(home, await loadRoom(home, input.room));
    const [item, next] = choose(room).filter(({ id }) => !attempts.has(id));
    const isFull = isAtWorkerCap(room, home.config().hallMonitor.maxThreads);
    if (ended < attempts.size && (!item || isFull)) {
      // A start that fails gives its slot and its locks back.
      ended = (await Promise.all(attempts.values())).length;
      continue;
    }
    if (!item) return Promise.all(attempts.values());
    const label = next || attempts.size > 0 ? `${item.id}: ` : '';
    const own = { ...context, progress: (line: string) => context.progress(label + line) };
    await new Promise<void>((goOn) => {
      const start = startWorker(own, { ...input, item: item.id }, goOn);
      attempts.set(item.id, attempt(room.name, workerOf(item), start).finally(goOn));
    });
  }
}

/** An item whose worker is being set up already holds its slot and its locks. */
function withReservations(home: Home, room: Room): Room {
  const coming = listMembers(home, room.name).filter(
    (member) => member.role === 'worker' && isBeingStarted(home, member),
  );
  const reserved = new Set(coming.map(({ name }) => itemIn(room, name.toUpperCase())));
  const items = room.items.map(
    (item): Item => (reserved.has(item) ? { ...item, state: 'doing' } : item),
  );
  return { ...room, items };
}

function requireStartable(
  context: Context,
  room: Room,
  item: Item,
  { member, session }: Observation,
  force: boolean,
): void {
  const { id, state } = item;
  const address = `${room.name} ${id}`;
  requireSeen(session);
  if (session.state !== 'not_open') {
    refuse(`${id} already has a worker. See it with \`rooms attach ${address}\`.`);
  }
  if (!isOpen(item))
    refuse(`${id} is ${state}. Add a new item, or \`rooms set ${address} state=todo\`.`);
  if (!force && state !== 'todo' && member.launch) {
    refuse(`${id} has had a worker. Bring it back with \`rooms restart ${address}\`.`);
  }
  if (!force && state !== 'todo' && item.agent !== '') {
    refuse(`${id} is with the conversation ${item.agent}. If that has ended, use --force.`);
  }
  const objection =
    closedObjection(room) ??
    (force && !isAgent(context.actor) ? undefined : prdObjection(room, item)) ??
    (force ? undefined : startObjection(room, item));
  if (objection) refuse(objection);
}
