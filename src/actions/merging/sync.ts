import * as z from 'zod/mini';
import { STEERING } from '../../change/actor.ts';
import { changeRoom } from '../../change/change.ts';
import { causeOf, isFailure, type MergeOutcome, outcomeOf } from '../../merging/outcome.ts';
import { inQueue } from '../../merging/queue.ts';
import { approvedWorkspace } from '../../project/approval.ts';
import { requireRepos } from '../../project/repos.ts';
import { type Synced, syncBase } from '../../workspace/merge.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

export const syncRoom = defineAction({
  verb: 'sync',
  summary: 'Merge the base branch into the integration branch, if the gate passes',
  who: STEERING,
  input: z.object({ room: roomName }),
  run: (context, { room: name }) =>
    inQueue(context, name, async (room) => {
      const outcomes: MergeOutcome[] = [];
      for (const repo of requireRepos(context.home, room)) {
        const { workspace } = await approvedWorkspace(context, room, repo);
        outcomes.push(syncOutcome(await syncBase(workspace)));
      }
      await changeRoom(context, name, (change) => {
        for (const { summary: text } of outcomes.filter(({ outcome }) => outcome === 'passed')) {
          change.announce({ to: 'lead', kind: 'status', text, event: 'synced', quiet: true });
        }
      });
      return outcomes;
    }),
});

export function syncOutcome({ base, integration, attempt }: Synced): MergeOutcome {
  if (isFailure(attempt)) {
    const fix = `Add an item whose worker merges ${base.name} and puts that right.`;
    const cause = `${integration.name} does not work with ${base.name}. ${causeOf(attempt)}`;
    return outcomeOf(attempt, `${cause} ${fix}`);
  }
  const verb = attempt.outcome === 'passed' ? 'now has' : 'already has';
  return outcomeOf(attempt, `${integration.name} ${verb} all of ${base.name}.`);
}
