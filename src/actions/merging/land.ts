import * as z from 'zod/mini';
import { afterEndingChat } from '../../merging/job-chat.ts';
import { raiseLandCards } from '../../merging/land.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

/** It has to fit on a phone, above the rest of the card. */
const LONGEST_SUMMARY = 1000;

export const proposeLanding = defineAction({
  verb: 'land',
  summary: 'Sync, then ask the owner on a card whether to land the merged work',
  input: z.object({
    room: roomName,
    summary: z.optional(z.string().check(z.maxLength(LONGEST_SUMMARY))),
  }),
  run: (context, { room, summary }) =>
    afterEndingChat(context, room, () => raiseLandCards(context, room, summary)),
});
