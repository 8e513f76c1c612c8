import * as z from 'zod/mini';
import { changeRoom } from '../../change/change.ts';
import { type MergeOutcome, syncOutcome } from '../../merging/outcome.ts';
import { inQueue } from '../../merging/queue.ts';
import { peersIn } from '../../merging/whereabouts.ts';
import { approvedWorkspace } from '../../project/approval.ts';
import { requireRepos } from '../../project/repos.ts';
import { syncBase } from '../../workspace/merge.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

export const syncRoom = defineAction({
  verb: 'sync',
  summary: 'Merge the base branch into the integration branch, if the gate passes',
  input: z.object({ room: roomName }),
  run: (context, { room: name }) =>
    inQueue(context, name, async (room) => {
      const outcomes: MergeOutcome[] = [];
      for (const repo of requireRepos(context.home, room)) {
        const { workspace } = await approvedWorkspace(context, room, repo);
        outcomes.push(syncOutcome(await syncBase(workspace, peersIn(room))));
      }
      await changeRoom(context, name, (change) => {
        for (const { summary: text } of outcomes.filter(({ outcome }) => outcome === 'passed')) {
          change.announce({ to: 'lead', kind: 'status', text, event: 'synced', quiet: true });
        }
      });
      return outcomes;
    }),
});
