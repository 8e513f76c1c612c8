// What every scripted lead does. It goes by the record alone, so a restarted one carries on.
import { isUndecided, waitsOnLead } from '../../src/room/card.ts';
import { answerOf } from '../../src/room/card-sections.ts';
import { isOpen } from '../../src/room/item.ts';
import { isActive, type Room } from '../../src/room/room.ts';
import type { Agent } from '../agent/agent.ts';

/** The letter that a card was answered with, if it has been. */
export function choiceOn(room: Room, id: string): string | undefined {
  const card = room.cards.find((it) => it.id === id && it.status === 'final');
  return card && answerOf(card.doc)?.choice;
}

/** Replies to the owner, merges what is handed in, and staffs what is ready. */
export async function keepMoving(agent: Agent, heard: string): Promise<void> {
  const { room } = await agent.look();
  for (const { id, pick } of room.cards.filter(waitsOnLead)) {
    const reply = `I am only a script, so I cannot look into it. My pick stays ${pick || 'open'}.`;
    await agent.rooms('answer', id, '--reply', reply);
  }
  if (/\] message from owner to lead|^[^[\s]/.test(heard)) {
    await agent.say('I hear you. A real lead would act on that; I can only follow my script.');
  }
  if (!isActive(room)) return;

  for (const { id } of room.items.filter(({ state }) => state === 'review')) {
    await agent.say(`${id} is handed in. It merges only if the tests pass on the result.`);
    await agent.rooms('merge', id);
  }
  const { plan, activity } = await agent.look();
  for (const { id, title } of plan.startable) {
    if (activity.sessions.some(({ member, queued }) => queued && member === id.toLowerCase()))
      continue;
    await agent.say(`${id} is ready: ${title}.`);
    await agent.rooms('spawn', id);
  }
}

/** With every item merged: asks to land, and closes the room on a yes. */
export async function wrapUp(agent: Agent, outcome: string): Promise<void> {
  const { room } = await agent.look();
  const landing = room.cards.findLast(({ type }) => type === 'land');
  if (!isActive(room) || room.items.some(isOpen) || (landing && isUndecided(landing))) return;

  if (landing && choiceOn(room, landing.id) === 'a') {
    await agent.say('It is on main. Closing the room.');
    for (const { id } of room.cards.filter(isUndecided))
      await agent.rooms('withdraw', id, 'the work has landed');
    await agent.rooms('close', outcome);
  } else {
    const why = landing
      ? 'Main stays as it is, then. I leave you a new card.'
      : 'All of it is merged.';
    await agent.say(`${why} Main moves only on your word.`);
    await agent.rooms('land');
  }
}
