import * as z from 'zod/mini';
import { prune } from '../../merging/prune.ts';
import { defineAction } from '../action.ts';
import { flag, recordIds, roomName } from '../inputs.ts';

export const pruneRoom = defineAction({
  verb: 'prune',
  summary: 'Remove the worktrees, branches and scratch folders that are no longer needed',
  input: z.object({ room: roomName, yes: flag, discard: z.optional(recordIds) }),
  run: prune,
});
