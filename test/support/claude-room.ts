// A room with items, on top of the real Claude Code. Record verbs run in process, to save CPU.
import type { ExecutionContext } from 'ava';
import { addItem } from '../../src/actions/items/add.ts';
import { tell } from '../../src/actions/rooms/tell.ts';
import { startLead } from '../../src/actions/sessions/lead.ts';
import { spawnWorker } from '../../src/actions/sessions/spawn.ts';
import { OWNER, SWEEP } from '../../src/change/actor.ts';
import { contextFor } from '../../src/change/context.ts';
import { messagesAfter } from '../../src/messages/log.ts';
import { openHome } from '../../src/record/home.ts';
import { asKind, loadRecord } from '../../src/room/load.ts';
import { saveMember } from '../../src/sessions/member.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { withClaude } from './claude.ts';
import { sweepSessions } from './duties.ts';

export const LEAD = 'rooms/export/lead';
export const WORKER = 'rooms/export/t01';

export const STUCK = 'rooms need . T01 "Which format?"';

export const finish = (id = 'T01') =>
  `rooms done . ${id} --tick all --done "It works" --next "none (last step)"`;

/** The room `export`, with one item for each title. */
export async function withRoom(
  t: ExecutionContext,
  titles = ['Write the export'],
  repoName?: string,
) {
  const world = await withClaude(t, repoName);
  const { box, model } = world;
  await box.rooms('new', 'export', 'JSON export');
  const home = await openHome(box.env);
  const context = contextFor(home, OWNER, { cwd: box.cwd });
  for (const title of titles)
    await addItem(context, {
      room: 'export',
      title,
      acceptance: ['It works'],
      inputs: ['README.md'],
    });
  return {
    ...world,
    home,
    context,
    lead: model.agent('export/lead'),
    worker: model.agent('export/t01'),
    item: async (id = 'T01') => asKind(await loadRecord(home, 'export', id), 'item'),
    /** One pass of the sweeper's session duties, as if this much time had gone by. */
    async sweep(laterMs = 0) {
      const sweeper = contextFor(home, SWEEP, { now: () => new Date(Date.now() + laterMs) });
      await sweepSessions(sweeper);
    },
    /** Keeps a sweep from starting a one-shot lead that the test has no use for. */
    leaveLeadStopped: () =>
      saveMember(home, {
        ...newMember(home, { room: 'export', name: 'lead' }, 'lead'),
        intent: 'stopped',
      }),
    messages: () => messagesAfter(home, 'export', 0),
    spawn: (item = 'T01', choices: object = {}) =>
      spawnWorker(context, { room: 'export', item, ...choices }),
    /** Starts the lead, and waits until its first turn is over. */
    async startIdleLead() {
      await startLead(context, { room: 'export' });
      await world.claude.reaches('export/lead', 'idle');
    },
    tell: (text: string, to = 'lead') => tell(context, { room: 'export', text, to }),
  };
}
