import * as z from 'zod/mini';
import type { Started } from '../../launch/bring-up.ts';
import { resume } from '../../launch/resume.ts';
import { workerOf } from '../../room/item.ts';
import { loadRoom } from '../../room/load.ts';
import { openChatIn } from '../../room/room.ts';
import { requireMember } from '../../sessions/lookup.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';
import { startLead } from './lead.ts';

export const startChat = defineAction({
  verb: 'chat',
  summary: "Start or resume whom the owner talks to: the lead, or a chat job's worker",
  input: z.object({ room: roomName }),
  async run(context, { room }): Promise<Started> {
    const chat = openChatIn(await loadRoom(context.home, room));
    if (!chat) return startLead(context, { room });
    return resume(context, await requireMember(context.home, { room, member: workerOf(chat) }));
  },
});
