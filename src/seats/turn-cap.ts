// The cap on seats' turns. At the cap their messages wait in the log, and the owner gets one card.

import type { Paths } from '../base/paths.ts';
import { listed, plural } from '../base/text.ts';
import { openCard, supersedeCard } from '../change/cards.ts';
import { type Change, changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { isRinging, ring } from '../messages/bell.ts';
import { messagesAfter } from '../messages/log.ts';
import { Mailbox } from '../messages/mailbox.ts';
import { teamOf } from '../project/repos.ts';
import type { Home } from '../record/home.ts';
import { isUndecided } from '../room/card.ts';
import { loadRoom } from '../room/load.ts';
import { listMembers } from '../sessions/member.ts';
import { seatTurnsFile } from '../state/files/members.ts';
import { NO_TEAM, type Team } from '../team/team.ts';
import { countTurns, NO_TURNS, type Tally } from './rules.ts';

/** A team file that is broken for the moment must not lose a reply, or lift the cap. */
export async function lenientTeam(home: Home, room: string): Promise<Team> {
  return teamOf(home, await loadRoom(home, room)).catch(() => NO_TEAM);
}

export function hasStoppedSeats(paths: Paths, room: string): boolean {
  return seatTurnsFile(paths, room).read()?.card !== undefined;
}

/** Counts the new turns, stops or releases the seats, and says whether they are stopped. */
export async function applyTurnCap(context: Context, room: string): Promise<boolean> {
  const { home } = context;
  const { maxTurns } = await lenientTeam(home, room);
  const seats = listMembers(home, room)
    .filter(({ role }) => role === 'seat')
    .map(({ name }) => name);
  const bells = seats.map((seat) => new Mailbox(home, room, seat).bell);

  return changeRoom(context, room, async (change) => {
    const last = seatTurnsFile(home, room).read() ?? NO_TURNS;
    const tally = countTurns(last, messagesAfter(home, room, last.countedTo), seats);
    const isAtCap = tally.turns >= maxTurns;
    if (last.card && (!isAtCap || tally.since !== last.since)) {
      await withdrawCard(change, last.card);
      tally.card = undefined;
      // An idle agent notices a bell when it changes, and these have been ringing all along.
      for (const bell of bells.filter(isRinging)) ring(bell);
    }
    if (isAtCap && bells.some(isRinging)) tally.card = await cardFor(change, tally, seats);
    if (JSON.stringify(tally) !== JSON.stringify(last)) {
      seatTurnsFile(home, room).write(tally);
    }
    return isAtCap;
  });
}

async function withdrawCard(change: Change, id: string): Promise<void> {
  const card = (await change.room()).cards.find((each) => each.id === id);
  if (card && isUndecided(card)) supersedeCard(change, card, 'the seats were told to go on');
}

/** Looks in the record for a card on the same turns first, so that a crash cannot make two. */
async function cardFor(change: Change, { since, turns }: Tally, seats: string[]): Promise<string> {
  const raised = (await change.room()).cards.find(
    ({ type, doc }) => type === 'turnCap' && doc.field('after_message') === String(since),
  );
  if (raised) return raised.id;
  const { id } = await openCard(change, {
    type: 'turnCap',
    title: `The seats have taken ${plural(turns, 'turn')} without you or the lead. Let them go on?`,
    options: ['Let them go on', 'Keep them stopped'],
    why:
      `Messages to ${listed(seats)} are waiting, and none is lost. Read the talk with ` +
      `\`rooms messages ${change.name} --after ${since}\`. Any message from you or the lead also ` +
      'lets them go on. The cap is max_turns in the team file.',
    fields: { after_message: String(since) },
  });
  return id;
}
