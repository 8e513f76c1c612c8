import { existsSync } from 'node:fs';
import { cardsAwaitingYes, withdrawIfOvertaken } from '../merging/overtaken.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { tipOf } from '../workspace/refs.ts';
import type { RoomDuty } from './duty.ts';

/** Passes follow every change to the home, and a look costs a git process. */
const LOOK_EVERY_MS = 10_000;

/** Takes back the land cards that a landing, or any other commit, has put in conflict. */
export function overtakenDuty(): RoomDuty {
  let last: { watched: string; at: number } | undefined;
  const checkedAgainst = new Map<string, string>();
  return {
    name: 'checking land cards for conflicts',
    async run({ context, view: { room }, snapshot }) {
      const cards = cardsAwaitingYes(room);
      if (cards.length === 0) return undefined;
      const watched = [landingsIn(snapshot), ...cards.map(({ id }) => id)].join();
      if (last?.watched === watched && Date.now() - last.at < LOOK_EVERY_MS) return undefined;
      last = { watched, at: Date.now() };
      for (const card of cards) {
        const { id, doc } = card;
        const repo = doc.field('repo');
        const tip = existsSync(repo) && (await tipOf(repo, doc.field('base')));
        if (!tip || tip === (checkedAgainst.get(id) ?? doc.field('base_commit'))) continue;
        await withdrawIfOvertaken(context, room, card, tip);
        checkedAgainst.set(id, tip);
      }
      return undefined;
    },
  };
}

/** Every waiting room asks on every pass, so they share one count. */
const landingCounts = new WeakMap<Snapshot, number>();

function landingsIn(snapshot: Snapshot | undefined): number {
  if (!snapshot) return 0;
  const count =
    landingCounts.get(snapshot) ??
    snapshot.rooms.flatMap(({ room }) => room.cards).filter(({ doc }) => doc.field('landed'))
      .length;
  landingCounts.set(snapshot, count);
  return count;
}
