// What a listing says of each room. Most rooms of a large home stand still, so what was said of
// such a room is kept until one of its files or sessions changes. Like the index, it is disposable.
import { readState, writeState } from '../base/files.ts';
import { roomState } from '../base/paths.ts';
import type { Home } from '../record/home.ts';
import { isUndecided } from '../room/card.ts';
import { assembleRoom, type Room } from '../room/room.ts';
import { indexMaker, readIndexed, stampsOf } from './index-file.ts';
import { NO_RUNTIME, type Runtime, readRuntimes } from './runtime.ts';
import { chosenRooms, type RoomView, viewOf } from './snapshot.ts';

export type Reporter<Report> = {
  /** Differs whenever `describe` would say something else of the same room. */
  form: string;
  /** Gives plain data, and uses the clock only where `watchesClock` expects it. */
  describe: (view: RoomView) => Report;
};

/** A report on each of the named rooms, or on all of them. */
export async function readReports<Report>(
  home: Home,
  names: string[] | undefined,
  reporter: Reporter<Report>,
): Promise<Report[]> {
  const rooms = await chosenRooms(home, names);
  const runtimes = await readRuntimes(home, rooms);
  const reports: Report[] = [];
  for (const name of rooms) {
    reports.push(await reportOn(home, name, runtimes.get(name) ?? NO_RUNTIME, reporter));
  }
  return reports;
}

/** Whether time alone can change what is said of it: a cap, a review's age, a countdown. */
export function watchesClock({ items, cards, head }: Room): boolean {
  return (
    items.some(({ state }) => state === 'doing' || state === 'review') ||
    cards.some((card) => card.due && isUndecided(card)) ||
    head?.resume !== undefined
  );
}

async function reportOn<Report>(
  home: Home,
  name: string,
  runtime: Runtime,
  { form, describe }: Reporter<Report>,
): Promise<Report> {
  const stamps = await stampsOf(home, name);
  const basis = `${indexMaker(home)} ${JSON.stringify(runtime)} ${[...stamps].join()}`;
  const path = roomState(home, name, 'index', `${form}.json`);
  const kept = readState<{ basis: string; report: Report }>(path);
  if (kept?.basis === basis) return kept.report;

  const room = assembleRoom(name, (await readIndexed(home, name, stamps)).values());
  const report = describe(viewOf(room, runtime, new Date()));
  const isSettled = [...stamps.values()].every(Boolean) && room.problems.length === 0;
  try {
    if (isSettled && !watchesClock(room)) writeState(path, { basis, report }, { durable: false });
  } catch {
    // A read-only home is only slower to list.
  }
  return report;
}
