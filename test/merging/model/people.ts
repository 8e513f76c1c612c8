// What the owner and the workers do with git. A step gives what it did, or nothing if it cannot run.
import { addItem } from '../../../src/actions/items/add.ts';
import { changeRoom } from '../../../src/change/change.ts';
import { workerSpec } from '../../../src/launch/member-spec.ts';
import type { ItemState } from '../../../src/room/item.ts';
import { type ItemModel, without } from './model.ts';
import type { RoomWorld, World } from './world.ts';

export type Step = (world: World, room: RoomWorld) => Promise<string | undefined>;

const MOST_AT_WORK = 3;

export const branchOf = ({ name }: RoomWorld, { id }: ItemModel) =>
  `rooms/${name}/${id.toLowerCase()}`;

export async function itemsIn(world: World, room: RoomWorld, ...states: ItemState[]) {
  const { items } = await world.record(room);
  return room.model.items.filter(({ id }) =>
    items.some((item) => item.id === id && states.includes(item.state)),
  );
}

export function setState(world: World, room: RoomWorld, id: string, state: ItemState) {
  return changeRoom(world.context, room.name, async (change) => {
    const item = await change.item(id);
    item.doc.setField('state', state);
    change.save(item);
  });
}

/** Leans towards the item whose branch holds others' work, which is where work gets lost. */
export function pickItem({ random }: World, { mixed }: RoomWorld, items: ItemModel[]) {
  return mixed && items.includes(mixed) && !random.oneIn(3) ? mixed : random.pick(items);
}

async function pickWorker(world: World, room: RoomWorld, ...states: ItemState[]) {
  const items = await itemsIn(world, room, ...states);
  const item = world.random.pick(items.filter(({ id }) => room.worktrees.has(id)));
  return item && { item, folder: room.worktrees.get(item.id) ?? '' };
}

function otherBranch(world: World, room: RoomWorld, item?: ItemModel): string | undefined {
  const others = room.model.items.filter((it) => it !== item && room.worktrees.has(it.id));
  const other = world.random.pick(others);
  return other && branchOf(room, other);
}

export const ownerCommits: Step = async (world) => {
  const { base, random, repo } = world;
  const old = random.oneIn(4) && random.pick([...base.owners]);
  if (old) {
    world.erase(repo, old);
    base.owners.delete(old);
    base.facts.delete(old);
    return `the owner erases ${old}`;
  }
  if (random.oneIn(6)) {
    world.contest(repo);
    return 'the owner changes the contested file';
  }
  const fact = world.write(repo, 'owner');
  base.owners.add(fact);
  base.facts.add(fact);
  return `the owner writes ${fact}`;
};

export const workerStarts: Step = async (world, room) => {
  if ((await itemsIn(world, room, 'doing')).length >= MOST_AT_WORK) return undefined;
  const fields = { title: 'A change', acceptance: ['works'], inputs: ['the code'] };
  const { id } = await addItem(world.context, { room: room.name, ...fields });
  const base = world.random.oneIn(3) ? otherBranch(world, room) : undefined;
  const { cwd } = await workerSpec(world.context, { room: room.name, item: id, base });
  await setState(world, room, id, 'doing');
  room.worktrees.set(id, cwd);
  const fact = world.write(cwd, `${room.name}.${id}`);
  const item = room.model.add(id);
  item.wrote.add(fact);
  if (base) room.mixed = item;
  return `${id} starts from ${base ?? room.integration}, and writes ${fact}`;
};

export const workerCommits: Step = async (world, room) => {
  const worker = await pickWorker(world, room, world.random.oneIn(6) ? 'done' : 'doing');
  if (!worker) return undefined;
  const { item, folder } = worker;
  if (world.random.oneIn(5)) {
    world.contest(folder);
    return `${item.id} changes the contested file`;
  }
  const fact = world.write(folder, `${room.name}.${item.id}`);
  item.wrote.add(fact);
  return `${item.id} writes ${fact}`;
};

export const workerCatchesUp: Step = async (world, room) => {
  const worker = await pickWorker(world, room, 'doing');
  if (!worker) return undefined;
  const { item, folder } = worker;
  const { random } = world;
  const onto = random.pick(['main', 'main', room.integration, otherBranch(world, room, item)]);
  if (!onto) return undefined;
  const [verb, side] = random.oneIn(2) ? ['merge', 'ours'] : ['rebase', 'theirs'];
  const before = world.tipOf(branchOf(room, item));
  if (world.git(folder, verb, `--strategy-option=${side}`, onto) !== undefined) {
    if (world.tipOf(branchOf(room, item)) === before) return undefined;
    room.mixed = item;
    return `${item.id} runs git ${verb} ${onto}`;
  }
  world.git(folder, verb, '--abort');
  return `${item.id} gives up on git ${verb} ${onto}`;
};

export const workerFinishes: Step = async (world, room) => {
  const item = world.random.pick(await itemsIn(world, room, 'doing', 'review'));
  if (item) await setState(world, room, item.id, 'done');
  return item && `${item.id} is done`;
};

/** Only a branch that adds its own work and does nothing else, so that the model can follow. */
export const workerMergesIntoBase: Step = async (world, room) => {
  const worker = await pickWorker(world, room, 'doing', 'review', 'done');
  if (!worker) return undefined;
  const { base, repo } = world;
  const branch = branchOf(room, worker.item);
  if (world.git(repo, 'rev-list', '--grep=Rooms-', `main..${branch}`)) return undefined;
  const before = world.box.git(repo, 'rev-parse', 'HEAD');
  const isMerged = world.git(repo, 'merge', branch) !== undefined;
  const found = world.factsOn('main');
  const gained = without(found, base.facts);
  const isPlain =
    without(base.facts, found).length + without(gained, worker.item.wrote).length === 0;
  if (!isMerged || !isPlain) {
    world.box.git(repo, 'reset', '--hard', before);
    return undefined;
  }
  for (const fact of gained) base.unasked.add(fact);
  if (found.size > base.facts.size) room.mustTell.add(worker.item.id);
  room.mayTell = true;
  base.facts = found;
  return `${worker.item.id} merges itself into main`;
};
