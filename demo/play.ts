// Starts the demo's rooms, and removes them at the end.

import { doJob } from '../src/actions/rooms/do.ts';
import { newRoom } from '../src/actions/rooms/new.ts';
import { startLead } from '../src/actions/sessions/lead.ts';
import { checkTeam } from '../src/actions/setup/check.ts';
import { OWNER } from '../src/change/actor.ts';
import { type Context, contextFor } from '../src/change/context.ts';
import { runningPages } from '../src/phone/running.ts';
import { openHome } from '../src/record/home.ts';
import type { LoadFrontEnds } from '../src/remote/host/answers.ts';
import { sweepUntil } from '../src/sweep/sweeper.ts';
import { buildStage, makeRepo, type Stage } from './stage.ts';
import { FEATURE } from './story/feature.ts';
import { JOB } from './story/job.ts';

/** Runs `watch` as the owner of the demo's rooms. Nothing is left once it has ended. */
export async function playDemo(
  agentFlags: string[],
  loadFrontEnds: LoadFrontEnds,
  watch: (context: Context) => Promise<void>,
): Promise<void> {
  const stage = buildStage(process.env, agentFlags);
  const stop = new AbortController();
  try {
    const context = await startRooms(stage);
    const stopPages = () => runningPages(context.home).map(({ pid }) => process.kill(pid));
    process.once('exit', stopPages);
    const sweeping = sweepUntil(context.home, loadFrontEnds, stop.signal);
    await watch(context).finally(() => {
      process.off('exit', stopPages);
      stopPages();
      stop.abort();
      return sweeping;
    });
  } finally {
    await stage.remove();
  }
}

async function startRooms(stage: Stage): Promise<Context> {
  // A room that the viewer makes starts here too, since a job leaves its repo free.
  const cwd = await makeRepo(stage, JOB.repo, JOB.files);
  const context = contextFor(await openHome(stage.env), OWNER, { cwd });
  const starts = [startFeature(context, stage), startJob(context)];
  // Wait for both starts, so that a failure does not remove the folder under the other.
  await Promise.allSettled(starts);
  await Promise.all(starts);
  return context;
}

async function startFeature(context: Context, stage: Stage): Promise<void> {
  const { room, title, goal, repo, files } = FEATURE;
  await newRoom(context, { name: room, title, goal, repos: [await makeRepo(stage, repo, files)] });
  await checkTeam(context, { subject: room, approve: true });
  await startLead(context, { room });
}

async function startJob(context: Context): Promise<void> {
  await checkTeam(context, { approve: true });
  await doJob(context, { text: JOB.text });
}
