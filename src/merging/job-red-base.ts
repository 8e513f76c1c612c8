// A job has no lead to deal with a gate that already fails. Its work waits until the base or the
// gate changes, and one card asks the owner on behalf of all the repo's jobs.

import { jsonHash } from '../base/hash.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import { type Change, changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { approvedWorkspace } from '../project/approval.ts';
import { requireRepos } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import { type Card, isUndecided } from '../room/card.ts';
import { answerOf } from '../room/card-sections.ts';
import { openRoomNames } from '../room/closed-rooms.ts';
import { loadRoom } from '../room/load.ts';
import { RED_BASE, waitingForBase } from '../room/next-steps.ts';
import { isActive, itemIn, type Room } from '../room/room.ts';
import type { GateResult } from '../workspace/gate.ts';
import { baseOf, mergeName } from '../workspace/integration.ts';
import type { Workspace } from '../workspace/layout.ts';
import { syncBase } from '../workspace/merge.ts';
import { withRepoLock } from '../workspace/repo.ts';
import { inQueue } from './queue.ts';
import { sendBack } from './send-back.ts';
import { peersIn } from './whereabouts.ts';

const TRY_AGAIN = 'a';
const OUTPUT_LINES = 15;

type Failure = { workspace: Workspace; id: string; branch: string; gate: GateResult };

/** Changes when the gate is worth trying again. */
async function markOf(workspace: Workspace): Promise<string> {
  const { repo, gate, bootstrap } = workspace;
  return jsonHash([repo, (await baseOf(workspace)).tip, gate, bootstrap]).slice(0, 12);
}

function latestCard(room: Room): Card | undefined {
  return room.cards.findLast(({ doc }) => doc.field(RED_BASE) !== '');
}

export async function waitForBase(context: Context, name: string, failure: Failure): Promise<void> {
  const { workspace, id } = failure;
  const mark = await markOf(workspace);
  // Jobs often finish together, and only one may find that nobody has asked.
  await withRepoLock(workspace.repo, async () => {
    const isAsked = await isAskedElsewhere(context.home, name, mark);
    await changeRoom(context, name, async (change) => {
      const item = await change.item(id);
      item.doc.setField(RED_BASE, mark);
      change.save(item);
      const card = latestCard(await change.room());
      if (!isAsked && !(card && isUndecided(card))) await ask(change, failure, mark);
    });
  });
}

async function isAskedElsewhere(home: Home, name: string, mark: string): Promise<boolean> {
  for (const other of await openRoomNames(home)) {
    const room = await loadRoom(home, other);
    const card = other !== name && isActive(room) && latestCard(room);
    if (card && card.status !== 'superseded' && card.doc.field(RED_BASE) === mark) return true;
  }
  return false;
}

async function ask(change: Change, { id, branch, gate }: Failure, mark: string): Promise<void> {
  const output = (gate.output ?? '').split('\n').slice(-OUTPUT_LINES);
  const why = [
    `${gate.summary} It does so without ${id} too, so this repo's jobs wait.`,
    'They go on by themselves once you fix the base, or correct the gate with `rooms setup --gate`.',
    '',
    ...output.map((line) => `    ${line}`),
  ];
  await openCard(change, {
    type: 'decision',
    title: `The gate already fails on ${branch}. What now?`,
    options: ['Try again', 'Have the worker make it pass'],
    why: why.join('\n').trimEnd(),
    fields: { door: 'two', blocks: [id], [RED_BASE]: mark },
  });
}

/** Acts on the owner's answer, or on a base or gate that has changed. Gives the room as it is then. */
export async function followRedBase(context: Context, room: Room): Promise<Room> {
  const card = latestCard(room);
  const answered = card?.status === 'final' && !card.doc.field('relayed') ? card : undefined;
  const waiting = waitingForBase(room);
  if (!answered && waiting.length === 0 && !(card && isUndecided(card))) return room;
  const { workspace } = await approvedWorkspace(context, room, requireRepos(context.home, room)[0]);
  const mark = await markOf(workspace);
  if (answered && answerOf(answered.doc)?.choice !== TRY_AGAIN) {
    await handToWorker(context, room, answered, mergeName(await baseOf(workspace)));
  } else if (answered || !waiting.some(({ doc }) => doc.field(RED_BASE) === mark)) {
    // If the base still fails, the next merge finds that out.
    await inQueue(context, room.name, (current) => syncBase(workspace, peersIn(current)));
    await changeRoom(context, room.name, stopWaiting);
  } else return room;
  return loadRoom(context.home, room.name);
}

/** After a merge has passed, whatever else waits in the room is worth trying again. */
export async function endWaitForBase(context: Context, room: Room): Promise<void> {
  if (waitingForBase(room).length > 0) await changeRoom(context, room.name, stopWaiting);
}

async function stopWaiting(change: Change): Promise<void> {
  const room = await change.room();
  for (const item of waitingForBase(room)) {
    item.doc.setField(RED_BASE, '');
    change.save(item);
  }
  const card = latestCard(room);
  if (!card) return;
  card.doc.setField('relayed', 'yes');
  if (isUndecided(card)) supersedeCard(change, card, 'the gate is tried again');
  else change.save(card);
}

function handToWorker(context: Context, room: Room, { id }: Card, base: string): Promise<void> {
  return changeRoom(context, room.name, async (change) => {
    const card = await change.card(id);
    card.doc.setField('relayed', 'yes');
    change.save(card);
    const item = itemIn(await change.room(), card.blocks[0] ?? '');
    if (!item || item.state === 'dropped') return;
    const note = answerOf(card.doc)?.note;
    const asked = `The gate fails without your work too, and on ${id} the owner asks you to make it pass`;
    const reason = note ? `${asked}: ${note}` : `${asked}.`;
    const advice = `Run \`git merge ${base}\` first. \`rooms show . ${id}\` has the output.`;
    await sendBack(change, item, { cause: 'review', reason }, advice);
  });
}
