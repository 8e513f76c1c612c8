// One trial: set the package up, play the owner until the room closes or a limit is met, and count.
import { setTimeout as sleep } from 'node:timers/promises';
import { MINUTE } from '../../src/base/time.ts';
import { openHome } from '../../src/record/home.ts';
import { verdictsOf } from '../../src/room/verdicts.ts';
import { readMember } from '../../src/sessions/member.ts';
import { readSpend } from '../../src/sessions/spend.ts';
import { type RoomView, readRoomView } from '../../src/snapshot/snapshot.ts';
import { isLeadBusy, Owner } from './owner.ts';
import type { Result } from './report.ts';
import { ROOM } from './scenario.ts';
import type { Settings } from './settings.ts';
import { readTranscripts } from './transcripts.ts';
import { World } from './world.ts';

export type Watcher = { show(line: string): void; signal?: AbortSignal };

const LOOK_EVERY_MS = 500;
const MAX_NUDGES = 3;

export async function runTrial(settings: Settings, watcher: Watcher): Promise<Result> {
  const world = new World(settings);
  try {
    await world.fetchPackage(settings.source);
    watcher.show(`To watch: HOME=${world.box.user} rooms tail ${ROOM}`);
    return await play(world, settings, watcher);
  } finally {
    await world.claude.killAll();
    if (settings.keep) watcher.show(`The record and the transcripts are in ${world.box.user}`);
    else await world.remove();
  }
}

async function play(world: World, settings: Settings, { show, signal }: Watcher): Promise<Result> {
  const { box, claude, repo } = world;
  const deadline = Date.now() + settings.minutes * MINUTE;
  const published = box.git(repo, 'rev-parse', 'main');
  const owner = new Owner(box, show);
  await owner.openRoom();
  const home = await openHome(box.env);

  function reasonToStop({ activity, sentence }: RoomView): string | undefined {
    if (signal?.aborted) return 'it was interrupted.';
    if (Date.now() > deadline) return `it reached its limit of ${settings.minutes} minutes.`;
    if (readSpend(home, ROOM).total >= settings.dollars)
      return `it reached its limit of $${settings.dollars}.`;
    const failed = activity.sessions.find(({ failure }) => failure && failure !== 'api_error');
    if (failed) return `${failed.member} cannot use the model: ${failed.waitingFor}.`;
    return owner.nudges.length > MAX_NUDGES ? `the room would not move. ${sentence}` : undefined;
  }

  // A lead that is started afresh has another conversation.
  const leads = new Set<string | undefined>();
  let view: RoomView;
  let stopped: string | undefined;
  for (; ; await sleep(LOOK_EVERY_MS)) {
    view = await readRoomView(home, ROOM);
    leads.add(readMember(home, ROOM, 'lead')?.conversation?.id);
    // The request that follows `rooms close` counts too.
    if (view.room.brief.closed && !isLeadBusy(view)) break;
    stopped = reasonToStop(view);
    if (stopped) break;
    await owner.attend(view);
  }
  await claude.killAll();

  const transcripts = readTranscripts(claude.configFolder);
  const requestsIn = (some: typeof transcripts) =>
    some.reduce((sum, each) => sum + each.requests, 0);
  const verdicts = view.room.items.flatMap(({ doc }) => verdictsOf(doc));
  return {
    stopped,
    prompts: owner.prompts,
    decisions: owner.decisions,
    nudges: owner.nudges,
    hasChangedMind: owner.hasChangedMind,
    refusals: transcripts.flatMap(({ refusals }) => refusals),
    leadRequests: requestsIn(transcripts.filter(({ conversation }) => leads.has(conversation))),
    allRequests: requestsIn(transcripts),
    rejections: verdicts.filter(({ verdict }) => verdict === 'changes').length,
    dollars: readSpend(home, ROOM).total,
    hasLanded: box.git(repo, 'rev-parse', 'main') !== published,
    testsPass: await world.testsPassOnMain(),
  };
}
