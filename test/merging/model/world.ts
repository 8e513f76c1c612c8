// A real repo and the rooms in it, beside their models.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { newRoom } from '../../../src/actions/rooms/new.ts';
import { checkTeam } from '../../../src/actions/setup/check.ts';
import { ifExists } from '../../../src/base/files.ts';
import { OWNER } from '../../../src/change/actor.ts';
import { type Context, contextFor } from '../../../src/change/context.ts';
import { openHome } from '../../../src/record/home.ts';
import { loadRoom } from '../../../src/room/load.ts';
import type { Room } from '../../../src/room/room.ts';
import type { Random } from '../../soak/random.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import { BaseModel, type Facts, type ItemModel, RoomModel } from './model.ts';

// Actions that run in this process start git with this process's environment.
Object.assign(process.env, { GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' });

const SHARED = 'shared.txt';
const SLOTS = 200;
const START = 1_700_000_000;

export type RoomWorld = {
  name: string;
  integration: string;
  model: RoomModel;
  worktrees: Map<string, string>;
  /** The item that last took in someone else's commits. */
  mixed?: ItemModel;
  /** The cards that got a yes, and those whose yes moved the base. */
  approved: Set<string>;
  landed: Set<string>;
  /** The items that put work on the base themselves, and whether any has tried. */
  mustTell: Set<string>;
  mayTell?: boolean;
  isClosed?: boolean;
};

export class World {
  readonly base = new BaseModel();
  readonly rooms: RoomWorld[] = [];
  readonly box: Sandbox;
  readonly repo: string;
  readonly context: Context;
  readonly random: Random;
  readonly #facts = new Map<string, string>();
  #written = 0;
  #seconds = START;

  private constructor(box: Sandbox, context: Context, random: Random) {
    this.box = box;
    this.repo = context.cwd;
    this.context = context;
    this.random = random;
  }

  static async open(box: Sandbox, random: Random): Promise<World> {
    setGitClock(box, START);
    const cwd = box.repo('app');
    // Saves a process after each commit, and keeps every ref in a file of its own.
    box.git(cwd, 'config', 'maintenance.auto', 'false');
    const world = new World(box, contextFor(await openHome(box.env), OWNER, { cwd }), random);
    // The lines between the slots keep git from seeing two authors' edits as one conflict.
    const slots = Array.from({ length: SLOTS }, (_, n) => `slot ${n};\na${n}\nb${n}\nc${n}\n`);
    box.write(join(cwd, SHARED), slots.join(''));
    world.commit(cwd);
    return world;
  }

  async addRoom(name: string, land: 'merge' | 'squash'): Promise<void> {
    await newRoom(this.context, { name, title: 'A room', beside: true });
    this.box.write(join(this.box.home, name, 'team.yaml'), `repo: {base: main, land: ${land}}`);
    await checkTeam(this.context, { subject: name, approve: true });
    const model = new RoomModel(this.base);
    this.rooms.push({
      name,
      integration: `rooms/${name}/int`,
      model,
      worktrees: new Map(),
      approved: new Set(),
      landed: new Set(),
      mustTell: new Set(),
    });
  }

  /** Git's clock moves only with the steps, so a seed always makes the same commits. */
  tick(): void {
    setGitClock(this.box, ++this.#seconds);
  }

  record({ name }: RoomWorld): Promise<Room> {
    return loadRoom(this.context.home, name);
  }

  /** What git prints, or nothing when it fails. */
  git(folder: string, ...args: string[]): string | undefined {
    try {
      return this.box.git(folder, ...args);
    } catch {
      return undefined;
    }
  }

  /** Read from the ref's own file, since starting git is most of what a step costs. */
  tipOf(branch: string): string | undefined {
    return ifExists(() => readFileSync(join(this.repo, '.git/refs/heads', branch), 'utf8').trim());
  }

  factsOn(branch: string): Facts {
    const tip = this.tipOf(branch);
    return tip ? this.factsAt(tip) : new Set();
  }

  factsAt(tip: string): Facts {
    const found = this.#facts.get(tip) ?? this.git(this.repo, 'grep', '-ho', 'fact-[^;]*', tip);
    this.#facts.set(tip, found ?? '');
    return new Set(found ? found.split('\n') : []);
  }

  /** Every commit has the same subject, so nothing can lean on subjects to tell them apart. */
  commit(folder: string): void {
    this.box.git(folder, 'add', '--all');
    this.box.git(folder, 'commit', '-m', 'Work');
  }

  write(folder: string, author: string): string {
    const slot = this.#written++;
    const fact = `fact-${author}-${slot}`;
    if (slot < SLOTS && this.random.oneIn(3)) this.#replace(folder, `slot ${slot};`, `${fact};`);
    else this.box.write(join(folder, fact), `${fact};\n`);
    this.commit(folder);
    return fact;
  }

  erase(folder: string, fact: string): void {
    this.#replace(folder, `${fact};`, 'erased;');
    rmSync(join(folder, fact), { force: true });
    this.commit(folder);
  }

  /** Overwrites a file that everyone fights over. It makes conflicts, and holds no fact. */
  contest(folder: string): void {
    this.box.write(join(folder, 'contested.txt'), `${this.#written++}\n`);
    this.commit(folder);
  }

  #replace(folder: string, text: string, by: string): void {
    const path = join(folder, SHARED);
    this.box.write(path, readFileSync(path, 'utf8').replace(text, by));
  }
}

function setGitClock(box: Sandbox, seconds: number): void {
  const dates = { GIT_AUTHOR_DATE: `${seconds} +0000`, GIT_COMMITTER_DATE: `${seconds} +0000` };
  for (const env of [box.env, process.env]) Object.assign(env, dates);
}
