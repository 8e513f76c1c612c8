// The commands of rooms, each of which may be killed at any of its git calls.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { answerCard } from '../../../src/actions/cards/answer.ts';
import { proposeLanding } from '../../../src/actions/merging/land.ts';
import { mergeItems } from '../../../src/actions/merging/merge.ts';
import { pruneRoom } from '../../../src/actions/merging/prune.ts';
import { revertMerge } from '../../../src/actions/merging/revert.ts';
import { reviewItem } from '../../../src/actions/merging/review.ts';
import { syncRoom } from '../../../src/actions/merging/sync.ts';
import { closeRoom } from '../../../src/actions/rooms/close.ts';
import { roomStatus } from '../../../src/actions/rooms/status.ts';
import { RoomsError } from '../../../src/base/errors.ts';
import { GitFailure } from '../../../src/base/git.ts';
import { landInTurn } from '../../../src/merging/landing-line.ts';
import { reportedIn } from '../../../src/merging/whereabouts.ts';
import { type Card, isUndecided } from '../../../src/room/card.ts';
import { describeStage, isInLine, landingsInLine } from '../../../src/room/landing.ts';
import { killedAt } from './kill.ts';
import { none, without } from './model.ts';
import { branchOf, itemsIn, pickItem, type Step, setState, workerStarts } from './people.ts';
import type { RoomWorld, World } from './world.ts';

/** About as many git calls as the longer commands make. */
const GIT_CALLS = 60;

type Ran<Result> = { result?: Result; refusal?: string; note: string };

async function attempt<Result>(work: () => Promise<Result>): Promise<Ran<Result>> {
  try {
    return { result: await work(), note: '' };
  } catch (error) {
    const isRefusal = error instanceof RoomsError && !(error instanceof GitFailure);
    if (!isRefusal || error.message.startsWith('git could not')) throw error;
    return { refusal: error.message, note: `: ${error.message}` };
  }
}

async function maybeKilled<Result>(
  { random }: World,
  work: () => Promise<Result>,
  calls = GIT_CALLS,
): Promise<Ran<Result>> {
  if (!random.oneIn(4)) return attempt(work);
  const last = 1 + random.below(calls);
  let ran: Ran<Result> = { note: '' };
  const wasKilled = await killedAt(last, async () => {
    ran = await attempt(work);
  });
  return wasKilled ? { note: `, killed at git call ${last}` } : ran;
}

/** Gives a function that says whether a merge or revert has moved the integration branch since. */
function watchIntegration(world: World, room: RoomWorld): () => boolean {
  const before = world.tipOf(room.integration);
  const subject = () => world.git(world.repo, 'log', '-1', '--format=%s', room.integration) ?? '';
  return () =>
    world.tipOf(room.integration) !== before &&
    /^(?:Merge|Restore|Revert|Skip|Keep) /.test(subject());
}

export const merge: Step = async (world, room) => {
  const items = await itemsIn(world, room, 'doing', 'review', 'done');
  const waiting = items.filter(({ wrote, merged }) => wrote.size > merged.size);
  const item = pickItem(world, room, world.random.oneIn(5) ? items : waiting);
  if (!item) return undefined;
  if ((await itemsIn(world, room, 'doing')).includes(item)) {
    await setState(world, room, item.id, 'review');
  }
  const hasMoved = watchIntegration(world, room);
  const { result, note } = await maybeKilled(world, () =>
    mergeItems(world.context, { room: room.name, ids: [item.id] }),
  );
  if (result?.[0]?.ok || hasMoved()) room.model.merge(item);
  return `merge ${item.id}${note || `: ${result?.[0]?.outcome}`}`;
};

export const revert: Step = async (world, room) => {
  const before = world.factsOn(room.integration);
  const item = pickItem(
    world,
    room,
    room.model.items.filter(({ wrote }) => without(wrote, before).length < wrote.size),
  );
  if (!item) return undefined;
  const hasMoved = watchIntegration(world, room);
  const { result, note } = await maybeKilled(world, () =>
    revertMerge(world.context, { room: room.name, id: item.id }),
  );
  if (hasMoved()) room.model.revert(item, before, world.factsOn(room.integration));
  return `revert ${item.id}${note || `: ${result?.outcome}`}`;
};

export const sendBack: Step = async (world, room) => {
  const items = await itemsIn(world, room, 'review', 'done');
  const item = world.random.pick(items.filter(({ id }) => room.worktrees.has(id)));
  if (item) await reviewItem(world.context, { room: room.name, id: item.id, changes: 'Again' });
  return item && `send back ${item.id}`;
};

export const sync: Step = async (world, room) => {
  const { result, note } = await maybeKilled(
    world,
    () => syncRoom(world.context, { room: room.name }),
    30,
  );
  return `sync${note || `: ${result?.[0]?.outcome}`}`;
};

async function openLandCard(world: World, room: RoomWorld): Promise<Card | undefined> {
  return (await world.record(room)).cards.find((card) => card.type === 'land' && isUndecided(card));
}

/** The ids in the sentence of the card that has these words. */
function namedWith({ doc }: Card, words: string): string[] {
  const sentence = doc
    .section('Why it matters')
    ?.split('\n')
    .find((line) => line.includes(words));
  return sentence?.match(/T\d+/g) ?? [];
}

async function adrift(world: World, room: RoomWorld): Promise<string[]> {
  const integration = world.factsOn(room.integration);
  const done = await itemsIn(world, room, 'done');
  return done.filter((item) => room.model.isAdrift(item, integration)).map(({ id }) => id);
}

export const land: Step = async (world, room) => {
  const { result, note } = await maybeKilled(world, () =>
    proposeLanding(world.context, { room: room.name }),
  );
  const card = result?.[0]?.ok && (await openLandCard(world, room));
  if (!card) return `land${note || `: ${result?.[0]?.outcome}`}`;
  const named = new Set(namedWith(card, 'not merged and does not land'));
  none(without(await adrift(world, room), named), `Done, unmerged and not named on ${card.id}`);
  const asked = `land: ${card.id} lists ${card.doc.list('items').join(' ')}`;
  return world.random.oneIn(3) ? asked : `${asked}; ${await answer(world, room)}`;
};

export const answer: Step = async (world, room) => {
  const { cards } = await world.record(room);
  const open = cards.filter((card) => ['land', 'undo'].includes(card.type) && isUndecided(card));
  const card = open.at(-1);
  if (!card) return undefined;
  const choice = world.random.oneIn(4) ? 'b' : 'a';
  const before = world.tipOf('main');
  if (choice === 'a') room.approved.add(card.id);
  const { result, note } = await maybeKilled(
    world,
    () => answerCard(world.context, { room: room.name, id: card.id, choice }),
    30,
  );
  await followLandings(world, before);
  if (choice === 'b' && result) assert.ok(!room.landed.has(card.id), 'A no, after it had landed');
  return `answer ${card.id} ${choice}${note}`;
};

/** What the sweeper does with the yeses that had to wait. */
export const landQueued: Step = async (world, room) => {
  const waiting = landingsInLine(await world.record(room)).map(({ id }) => id);
  if (waiting.length === 0) return undefined;
  const before = world.tipOf('main');
  const { note } = await maybeKilled(world, () => landInTurn(world.context, room.name));
  await followLandings(world, before);
  const cards = (await world.record(room)).cards.filter(({ id }) => waiting.includes(id));
  const told = cards.map((card) => describeStage(card) ?? `${card.id} landed`);
  if (!note)
    none(
      told.filter((_, index) => cards[index] && isInLine(cards[index])),
      'Still in line',
    );
  return `land in turn${note}: ${told.join(' ')}`;
};

export const undo: Step = async (world, room) => {
  if (room.landed.size === 0) return undefined;
  const { result, note } = await maybeKilled(
    world,
    () => proposeLanding(world.context, { room: room.name, undo: true }),
    30,
  );
  const asked = `land --undo${note || `: ${result?.[0]?.summary}`}`;
  if (!result?.[0]?.ok || world.random.oneIn(3)) return asked;
  return `${asked}; ${await answer(world, room)}`;
};

/** Each new commit on the base must be that of one card with a yes, and do what the card said. */
async function followLandings(world: World, before: string | undefined): Promise<void> {
  if (world.tipOf('main') === before) return;
  const log = ['log', '--first-parent', '--reverse', '--format=%H %T', `${before}..main`];
  for (const line of world.box.git(world.repo, ...log).split('\n')) {
    const [commit = '', tree = ''] = line.split(' ');
    const { room, card } = await approvedCardWith(world, tree);
    const { id, doc } = card;
    room.landed.add(id);
    const found = world.factsAt(commit);
    const carried = namedWith(card, 'unmerged work of');
    const removed = namedWith(card, 'takes the reverted');
    if (card.type === 'undo') room.model.undo(doc.field('undoes'), found);
    else room.model.land({ id, items: doc.list('items'), carried, removed }, found);
  }
}

async function approvedCardWith(world: World, tree: string) {
  for (const room of world.rooms) {
    for (const card of (await world.record(room)).cards.toReversed()) {
      if (!room.approved.has(card.id) || room.landed.has(card.id)) continue;
      const its = world.git(world.repo, 'rev-parse', `${card.doc.field('commit')}^{tree}`);
      if (its === tree) return { room, card };
    }
  }
  return assert.fail('The base moved, and no card with a yes says so');
}

export const prune: Step = async (world, room) => {
  const { note } = await maybeKilled(
    world,
    () => pruneRoom(world.context, { room: room.name, yes: true }),
    30,
  );
  for (const [id, folder] of room.worktrees) if (!existsSync(folder)) room.worktrees.delete(id);
  return `prune${note}`;
};

/** Whatever is on neither branch must still have a branch of its own. */
export function checkBranches(world: World, room: RoomWorld, integration: Set<string>): void {
  const needed = room.model.items.filter((item) => room.model.isAdrift(item, integration));
  const gone = needed.map((item) => branchOf(room, item)).filter((name) => !world.tipOf(name));
  none(gone, 'Deleted, with work that is on neither branch');
}

/** Every item is done, the owner lands what there is, and the room is closed and pruned. */
export const close: Step = async (world, room) => {
  const { context } = world;
  for (const { id } of await itemsIn(world, room, 'doing', 'review')) {
    await setState(world, room, id, 'done');
  }
  const landing = [await land(world, room), await landQueued(world, room)]
    .filter(Boolean)
    .join('; ');
  const lost = await adrift(world, room);
  const { activity } = await roomStatus(context, { room: room.name });
  none(without(lost, new Set(activity.unmerged?.map(({ id }) => id))), 'Not named in status');
  const told = reportedIn(await world.record(room));
  none(without(room.mustTell, new Set(told)), 'On the base unasked, and the owner was not told');
  if (!room.mayTell) none(told, 'Said to be on the base unasked');
  const input = { room: room.name, outcome: 'Over' };
  const { refusal, note } = await attempt(() => closeRoom(context, input));
  if (refusal) await closeRoom(context, { ...input, force: true });
  else none(lost, 'Closed, with work that is on neither branch');
  // The second time, the integration branch may be gone.
  for (const _ of [1, 2]) await pruneRoom(context, { room: room.name, yes: true });
  room.isClosed = true;
  const closed = `${landing}; close${note}; prune`;
  const undone = world.rooms.length > 1 && world.random.oneIn(2) && (await undo(world, room));
  return undone ? `${closed}; ${undone}` : closed;
};

/** Gets work as far as an open card in one step, so that several rooms' cards wait together. */
export const finishAndAsk: Step = async (world, room) => {
  const started = await workerStarts(world, room);
  const item = room.model.items.at(-1);
  if (!started || !item) return undefined;
  await setState(world, room, item.id, 'review');
  const merged = await attempt(() =>
    mergeItems(world.context, { room: room.name, ids: [item.id] }),
  );
  if (merged.result?.[0]?.ok) room.model.merge(item);
  const { result, note } = await attempt(() => proposeLanding(world.context, { room: room.name }));
  return `${started}; merge${merged.note}; land${note || `: ${result?.[0]?.id}`}`;
};
