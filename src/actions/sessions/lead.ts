import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { changeRoom } from '../../change/change.ts';
import type { Started } from '../../launch/bring-up.ts';
import { checkedChoices } from '../../launch/choices.ts';
import { ensureLead } from '../../launch/lead.ts';
import { readMember } from '../../sessions/member.ts';
import { readRoomView } from '../../snapshot/snapshot.ts';
import { defineAction } from '../action.ts';
import { flag, note, roomName } from '../inputs.ts';
import { choiceInputs } from '../member-inputs.ts';

export const startLead = defineAction({
  verb: 'spawn',
  summary: "Start the room's lead, or resume it. One that is running is left as it is.",
  input: z.object({ room: roomName, kickoff: note, fresh: flag, ...choiceInputs }),
  async run(context, { room, kickoff, fresh, ...asked }): Promise<Started> {
    const choices = checkedChoices(context, asked);
    const started = await ensureLead(context, room, { choices, note: kickoff, fresh });
    const inUse = readMember(context.home, room, 'lead')?.choices ?? {};
    const isAsAsked = isDeepStrictEqual({ ...inUse, ...choices }, inUse);
    if (started.outcome !== 'running' || isAsAsked) return started;
    return refuse(
      `The lead is running with other settings. Run \`rooms stop ${room} lead\`, then this again.`,
    );
  },
});

export const wakeLead = defineAction({
  verb: 'wake',
  summary: 'Have the lead look at the room now, starting it if need be.',
  input: z.object({ room: roomName }),
  async run(context, { room }): Promise<Started> {
    const { sentence } = await readRoomView(context.home, room);
    const text = `Please look at the room. ${sentence}`;
    await changeRoom(context, room, (change) =>
      change.announce({ to: 'lead', kind: 'status', text }),
    );
    return ensureLead(context, room);
  },
});
