import * as z from 'zod/mini';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { fetchBase } from '../../github/remote-base.ts';
import { chooseFirstBase } from '../../launch/first-base.ts';
import { type MergeOutcome, syncOutcome } from '../../merging/outcome.ts';
import { inQueue } from '../../merging/queue.ts';
import { peersIn } from '../../merging/whereabouts.ts';
import { approvedWorkspace } from '../../project/approval.ts';
import { requireRepos } from '../../project/repos.ts';
import type { Room } from '../../room/room.ts';
import { describeBehind, describeFailure } from '../../snapshot/remote-bases.ts';
import { baseOf } from '../../workspace/integration.ts';
import { syncBase } from '../../workspace/merge.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

const FETCH_NOW = { timeoutMs: 20_000, freshMs: 0, retryMs: 0 };

export const syncRoom = defineAction({
  verb: 'sync',
  summary: 'Merge the base branch into the integration branch, if the gate passes',
  input: z.object({ room: roomName }),
  run: (context, { room: name }) =>
    inQueue(context, name, async (room) => {
      const outcomes: MergeOutcome[] = [];
      for (const repo of requireRepos(context.home, room)) {
        outcomes.push(await syncRepo(context, room, repo));
      }
      await changeRoom(context, name, (change) => {
        for (const { summary: text } of outcomes.filter(({ outcome }) => outcome === 'passed')) {
          change.announce({ to: 'lead', kind: 'status', text, event: 'synced', quiet: true });
        }
      });
      return outcomes;
    }),
});

async function syncRepo(context: Context, room: Room, repo: string): Promise<MergeOutcome> {
  const { team, workspace } = await approvedWorkspace(context, room, repo);
  const subject = { repo, base: (await baseOf(workspace)).name, github: team.repo.github };
  const known = await fetchBase(context.home, subject, FETCH_NOW);
  // The summary below has the warnings.
  if (known) await chooseFirstBase({ ...context, progress: () => {} }, workspace, team);
  const synced = await syncBase(workspace, peersIn(room));
  const outcome = syncOutcome(synced);
  const remarks = known
    ? [!synced.base.upstream && describeBehind(known), describeFailure(known)]
    : [];
  return { ...outcome, summary: [outcome.summary, ...remarks].filter(Boolean).join(' ') };
}
