import * as z from 'zod/mini';
import { afterEndingChat } from '../../merging/job-chat.ts';
import { raiseLandCards } from '../../merging/land.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

export const proposeLanding = defineAction({
  verb: 'land',
  summary: 'Sync, then ask the owner on a card whether to land the merged work',
  input: z.object({ room: roomName }),
  run: (context, { room }) => afterEndingChat(context, room, () => raiseLandCards(context, room)),
});
