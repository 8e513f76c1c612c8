// Runs command lines inside the test's own process, which is many times cheaper than spawning.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExecutionContext } from 'ava';
import { runWords } from '../../bin/cli/run.ts';
import { PROGRAM } from '../../bin/dispatch.ts';
import { writeAtomically } from '../../src/base/files.ts';
import { type Actor, OWNER } from '../../src/change/actor.ts';
import { contextFor } from '../../src/change/context.ts';
import { openHome } from '../../src/record/home.ts';
import { Sandbox } from './sandbox.ts';

export const lead = (room: string): Actor => ({ kind: 'lead', room, member: 'lead', role: 'lead' });
export const worker = (room: string, member: string): Actor => ({
  kind: 'member',
  room,
  member,
  role: 'worker',
});

/** Splits on spaces, keeping 'quoted text' together. */
function wordsOf(line: string) {
  return (line.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^'(.*)'$/s, '$1'));
}

export async function inProcess(t: ExecutionContext, box = new Sandbox(t)) {
  const home = await openHome(box.env);
  const clock = { ahead: 0 };
  const contextOf = (actor: Actor = OWNER) =>
    contextFor(home, actor, { cwd: box.cwd, now: () => new Date(Date.now() + clock.ahead) });
  const run = (actor: Actor, line: string, ...more: string[]) =>
    runWords(PROGRAM, [...wordsOf(line), ...more], async () => contextOf(actor));
  const as =
    (actor: Actor) =>
    async (line: string, ...more: string[]) =>
      (await run(actor, line, ...more)).stdout;
  const rooms = as(OWNER);
  const json = async (line: string) => JSON.parse(await rooms(line, '--json'));
  const status = async (room: string) => (await json(`status ${room}`))[0];

  /** The path of a record's file. */
  function fileOf(room: string, id: string) {
    const folder = join(box.home, room);
    const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return join(folder, files.find((file) => new RegExp(`(^|/)${id}[-.]`).test(file)) ?? id);
  }
  const read = (room: string, id: string) => readFileSync(fileOf(room, id), 'utf8');
  const rewrite = (room: string, id: string, edit: (text: string) => string | Buffer) =>
    writeAtomically(fileOf(room, id), edit(read(room, id)), { durable: false });

  return { box, home, clock, contextOf, run, as, rooms, json, status, fileOf, read, rewrite };
}

/** The three sample rooms. */
export async function withSamples(t: ExecutionContext) {
  const box = new Sandbox(t);
  box.useSampleHome();
  return inProcess(t, box);
}

/** One empty room, `shop`, with no repo. */
export async function withRoom(t: ExecutionContext, flags = '') {
  const world = await inProcess(t);
  await world.rooms(`new shop Shop --no-repo ${flags}`);
  return world;
}
