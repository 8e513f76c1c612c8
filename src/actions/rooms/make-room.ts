import * as z from 'zod/mini';
import { defineAction } from '../action.ts';
import { leadNewRoom } from './first-lead.ts';
import { type NewRoom, newRoom } from './new.ts';

/** An agent leads the room that it makes, unless the room is for talk among equals. */
export const makeRoom = defineAction({
  verb: newRoom.verb,
  summary: newRoom.summary,
  who: newRoom.who,
  input: z.pick(newRoom.input, { name: true, title: true, repos: true, goal: true, feature: true }),
  async run(context, input): Promise<NewRoom & { lead?: string }> {
    const made = await newRoom(context, input);
    if (made.repos.length === 0) return made;
    return { ...made, lead: await leadNewRoom(context, { room: made.room }) };
  },
});
