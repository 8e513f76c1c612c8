import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { causeOf, isFailure, type MergeOutcome, outcomeOf } from '../../merging/outcome.ts';
import { inQueue } from '../../merging/queue.ts';
import { peersIn } from '../../merging/whereabouts.ts';
import { approvedWorkspace } from '../../project/approval.ts';
import { requireRepos } from '../../project/repos.ts';
import { asKind, recordIn } from '../../room/load.ts';
import type { Room } from '../../room/room.ts';
import { integrationBranch } from '../../workspace/layout.ts';
import type { Attempt } from '../../workspace/merge.ts';
import { revertItem } from '../../workspace/revert.ts';
import { defineAction } from '../action.ts';
import { recordId, roomName } from '../inputs.ts';

export const revertMerge = defineAction({
  verb: 'revert',
  summary: 'Back a merged item out of the integration branch',
  input: z.object({ room: roomName, id: recordId }),
  run: (context, { room: name, id }) =>
    inQueue(context, name, async (room): Promise<MergeOutcome> => {
      const item = asKind(recordIn(room, id), 'item');
      for (const repo of requireRepos(context.home, room)) {
        const { workspace } = await approvedWorkspace(context, room, repo);
        const attempt = await revertItem(workspace, item, peersIn(room));
        if (attempt) return record(context, room, id, attempt, integrationBranch(workspace));
      }
      return refuse(`rooms has not merged ${id}, so there is nothing to revert. Check the id.`);
    }),
});

async function record(context: Context, room: Room, id: string, attempt: Attempt, branch: string) {
  if (isFailure(attempt)) {
    const fix = 'Revert the items that build on it first, or add an item that takes it out.';
    return outcomeOf(attempt, `${id} stays in ${branch}. ${causeOf(attempt)} ${fix}`, id);
  }
  return changeRoom(context, room.name, async (change) => {
    const item = await change.item(id);
    if (attempt.outcome === 'unchanged' && !item.merged) {
      return outcomeOf(attempt, `${id} is already out of ${branch}.`, id);
    }
    if (item.state === 'done') item.doc.setField('state', 'review');
    item.doc.setField('merged', '');
    change.log(item, `reverted from ${branch}`);
    const text = `${id} is out of ${branch}. Send it back, drop it or merge it again.`;
    change.announce({ to: 'lead', kind: 'status', text, about: id, event: 'reverted' });
    return outcomeOf(attempt, text, id);
  });
}
