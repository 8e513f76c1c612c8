import * as z from 'zod/mini';
import { mergeInOrder } from '../../merging/merge.ts';
import { defineAction } from '../action.ts';
import { recordIds, roomName } from '../inputs.ts';

export const mergeItems = defineAction({
  verb: 'merge',
  summary: 'Merge finished items into the integration branch, if the gate passes',
  input: z.object({ room: roomName, ids: recordIds }),
  run: (context, { room, ids }) => mergeInOrder(context, room, ids),
});
