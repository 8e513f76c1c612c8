import * as z from 'zod/mini';
import { STEERING } from '../../change/actor.ts';
import { prune } from '../../merging/prune.ts';
import { defineAction } from '../action.ts';
import { flag, recordIds, roomName } from '../inputs.ts';

export const pruneRoom = defineAction({
  verb: 'prune',
  summary: 'Remove the worktrees, branches and scratch folders that are no longer needed',
  who: STEERING,
  input: z.object({ room: roomName, yes: flag, discard: z.optional(recordIds) }),
  run: prune,
});
