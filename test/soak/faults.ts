// What goes wrong. Each fault says what it hit, or nothing when it found no target.
import { setTimeout as sleep } from 'node:timers/promises';
import { explain } from '../../src/base/errors.ts';
import { addRemark, damageCard, makeTypo, tearLog } from './hand-edits.ts';
import { deleteState, upgradeNode } from './machine.ts';
import type { Owner } from './owner/owner.ts';
import { Random } from './random.ts';
import { kill, type Process, processesOf, tmux, type World } from './world.ts';

type Scene = { world: World; owner: Owner; random: Random; room: string };
type Fault = { kind: string; share: number; strike(scene: Scene): Promise<string> | string };

const FAULTS: Fault[] = [
  { kind: 'kill a worker', share: 4, strike: (scene) => killAgent(scene, /^t/) },
  { kind: 'kill a lead', share: 4, strike: (scene) => killAgent(scene, /^lead$/) },
  { kind: 'kill the sweeper', share: 2, strike: killSweeper },
  { kind: 'kill the server', share: 2, strike: ({ owner }) => killed(owner.page.pid) },
  { kind: 'kill the dashboard', share: 1, strike: ({ owner }) => killed(owner.dashboard.pid) },
  { kind: 'kill tmux', share: 1, strike: killTmux },
  { kind: 'edit by hand', share: 3, strike: (it) => addRemark(it.world, it.room, it.random) },
  { kind: 'make a typo', share: 1, strike: (it) => makeTypo(it.world, it.room, it.random) },
  { kind: 'tear the log', share: 1, strike: ({ world, room }) => tearLog(world, room) },
  { kind: 'remove Node', share: 1, strike: ({ world }) => upgradeNode(world) },
  { kind: 'delete the state folder', share: 1, strike: ({ world }) => deleteState(world) },
  { kind: 'damage a card', share: 2, strike: damageNextCard },
];

const LONGEST_DELAY_MS = 1500;

/** Deals from a shuffled deck, so that even a short run meets every kind. */
export class Faults {
  readonly #world: World;
  readonly #owner: Owner;
  readonly #deck: Fault[] = [];
  readonly #random: Random;
  readonly #strikes: Promise<void>[] = [];
  /** What went wrong in the soak's own code. */
  readonly mishaps: string[] = [];

  constructor(world: World, owner: Owner) {
    this.#world = world;
    this.#owner = owner;
    this.#random = new Random(world.settings.seed, 'deck');
  }

  get dealt(): number {
    return this.#strikes.length;
  }

  /** Starts the next fault. Faults may overlap, as real ones do. */
  deal(openRooms: string[]): void {
    if (this.#deck.length === 0) {
      const all = FAULTS.flatMap((fault) => Array<Fault>(fault.share).fill(fault));
      this.#deck.push(...this.#random.shuffled(all));
    }
    const fault = this.#deck.pop() as Fault;
    const random = new Random(this.#world.settings.seed, `fault ${this.dealt}`);
    this.#strikes.push(this.#strike(fault, random, random.pick(openRooms) as string));
  }

  async settled(): Promise<void> {
    await Promise.all(this.#strikes);
  }

  async #strike({ kind, strike }: Fault, random: Random, room: string): Promise<void> {
    try {
      // Off the beat of the owner's glances.
      await sleep(random.below(LONGEST_DELAY_MS));
      const text = await strike({ world: this.#world, owner: this.#owner, random, room });
      if (text) this.#world.journal.add({ is: 'fault', kind, text });
    } catch (error) {
      this.mishaps.push(`Could not ${kind}: ${explain(error)}`);
    }
  }
}

function killed(pid: number | undefined): string {
  return pid && kill(pid) ? `pid ${pid}` : '';
}

/** Prefers one that has just begun a command. Half the time that command is killed with it. */
async function killAgent({ world, random }: Scene, members: RegExp): Promise<string> {
  const panes = await tmux(world, 'list-panes', '-a', '-F', '#{?pane_dead,,#{pane_pid}}');
  const running = new Set(panes.split('\n').map(Number));
  const tries = world.journal
    .read('try')
    .filter(({ by, pid }) => members.test(by.split('/')[1] ?? '') && running.has(pid));
  const victim = random.pick(tries.slice(-3));
  if (!victim) return '';
  const { pid, by } = victim;
  const isWholeGroup = random.oneIn(2);
  const { command } = tries.findLast((entry) => entry.pid === pid) ?? victim;
  const whom = `${by}, pid ${pid}${isWholeGroup ? ' and its children' : ''}`;
  return kill(isWholeGroup ? -pid : pid) ? `${whom}, at or after ${command}` : '';
}

/** While the server has the job, it is the sweeper. */
async function killSweeper({ world, owner, random }: Scene): Promise<string> {
  const isSweeper = ({ command }: Process) => command.endsWith(' sweep --background');
  const sweeper = (await processesOf(world)).find(isSweeper);
  if (!sweeper) return killed(owner.page.pid);
  return killed(random.oneIn(2) ? -sweeper.pid : sweeper.pid);
}

async function killTmux({ world, owner }: Scene): Promise<string> {
  const hit = killed(Number(await tmux(world, 'display-message', '-p', '#{pid}')));
  if (hit) owner.bringAllBack();
  return hit;
}

/** The owner is quick to answer, so this waits for the next card and is journalled then. */
function damageNextCard({ world, owner, random }: Scene): string {
  owner.beforeNextAnswer(async (card) => {
    const text = await damageCard(world, card, random);
    if (text) world.journal.add({ is: 'fault', kind: 'damage a card', text });
  });
  return '';
}
