import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { afterEndingChat } from '../../merging/job-chat.ts';
import { raiseLandCards } from '../../merging/land.ts';
import { raiseUndoCards } from '../../merging/undo.ts';
import { defineAction } from '../action.ts';
import { flag, roomName } from '../inputs.ts';

/** It has to fit on a phone, above the rest of the card. */
const LONGEST_SUMMARY = 1000;

export const proposeLanding = defineAction({
  verb: 'land',
  summary: 'Sync, then ask the owner on a card whether to land the merged work',
  input: z.object({
    room: roomName,
    undo: flag,
    summary: z.optional(z.string().check(z.maxLength(LONGEST_SUMMARY))),
  }),
  run: (context, { room, summary, undo }) => {
    if (undo && summary) refuse('An undo takes no summary. Leave out --summary.', 'usage');
    if (undo) return raiseUndoCards(context, room);
    return afterEndingChat(context, room, () => raiseLandCards(context, room, { summary }));
  },
});
