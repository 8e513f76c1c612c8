import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { wasAccepted } from '../../merging/land-card.ts';
import { causeOf, isFailure, type MergeOutcome, outcomeOf } from '../../merging/outcome.ts';
import { inQueue } from '../../merging/queue.ts';
import { undoneIn, undoOf } from '../../merging/undo-card.ts';
import { ledgerOf, peersIn } from '../../merging/whereabouts.ts';
import { approvedWorkspace } from '../../project/approval.ts';
import { requireRepos } from '../../project/repos.ts';
import { asKind, loadRoom, recordIn } from '../../room/load.ts';
import { pullRequestOn } from '../../room/pull-request.ts';
import type { Room } from '../../room/room.ts';
import { contentsOf } from '../../workspace/contents.ts';
import { baseOf, ensureIntegration } from '../../workspace/integration.ts';
import { integrationBranch, type Workspace } from '../../workspace/layout.ts';
import type { Attempt } from '../../workspace/merge.ts';
import { revertItem } from '../../workspace/revert.ts';
import { defineAction } from '../action.ts';
import { recordId, roomName } from '../inputs.ts';

export const revertMerge = defineAction({
  verb: 'revert',
  summary: 'Back a merged item out of the integration branch',
  input: z.object({ room: roomName, id: recordId }),
  async run(context, { room: name, id }) {
    requireOpen(await loadRoom(context.home, name), id);
    return inQueue(context, name, async (room): Promise<MergeOutcome> => {
      const item = asKind(recordIn(room, id), 'item');
      for (const repo of requireRepos(context.home, room)) {
        const { workspace } = await approvedWorkspace(context, room, repo);
        const attempt = await revertItem(workspace, item, peersIn(room), undoneIn(room, repo));
        if (attempt) return record(context, room, id, attempt, workspace);
      }
      return refuse(`rooms has not merged ${id}, so there is nothing to revert. Check the id.`);
    });
  },
});

/** A job closes as it lands, so this is where its owner first tries to take it back. */
function requireOpen(room: Room, id: string): void {
  const card = room.cards.findLast(
    (each) => each.type === 'land' && wasAccepted(each) && each.doc.list('items').includes(id),
  );
  if (!room.brief.closed || !card || undoOf(room, card) || pullRequestOn(card)) return;
  refuse(
    `${room.name} is closed and ${id} has landed, so ${card.doc.field('base')} still has it. \`rooms land ${room.name} --undo\` backs the landing out.`,
  );
}

async function record(
  context: Context,
  room: Room,
  id: string,
  attempt: Attempt,
  workspace: Workspace,
) {
  const branch = integrationBranch(workspace);
  if (isFailure(attempt)) {
    const fix = 'Revert the items that build on it first, or add an item that takes it out.';
    return outcomeOf(attempt, `${id} stays in ${branch}. ${causeOf(attempt)} ${fix}`, id);
  }
  const still = await stillLanded(room, id, workspace);
  return changeRoom(context, room.name, async (change) => {
    const item = await change.item(id);
    if (attempt.outcome === 'unchanged' && !item.merged) {
      return outcomeOf(attempt, `${id} is already out of ${branch}.${still}`, id);
    }
    if (item.state === 'done') item.doc.setField('state', 'review');
    item.doc.setField('merged', '');
    change.log(item, `reverted from ${branch}`);
    const text = `${id} is out of ${branch}.${still} Send it back, drop it or merge it again.`;
    change.announce({ to: 'lead', kind: 'status', text, about: id, event: 'reverted' });
    return outcomeOf(attempt, text, id);
  });
}

/** A revert changes only the integration branch, which may mislead once the item has landed. */
async function stillLanded(room: Room, id: string, workspace: Workspace): Promise<string> {
  const [base, integration] = await Promise.all([baseOf(workspace), ensureIntegration(workspace)]);
  const range = { base: base.tip, commit: integration.tip };
  const { removed } = await contentsOf(workspace, ledgerOf(room, workspace.repo), range);
  if (!removed.includes(id)) return '';
  return ` It has landed, so ${base.name} still has it until you land this revert with \`rooms land ${room.name}\`.`;
}
