// A room with items, on top of the real Claude Code. Record verbs run in process, to save CPU.
import type { ExecutionContext } from 'ava';
import { OWNER } from '../../src/actions/actor.ts';
import { contextFor } from '../../src/actions/context.ts';
import { tell } from '../../src/actions/record/tell.ts';
import { openHome } from '../../src/record/home.ts';
import { asKind, loadRecord } from '../../src/room/load.ts';
import { withClaude } from './claude.ts';

export const LEAD = 'rooms/export/lead';
export const WORKER = 'rooms/export/t01';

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
  for (const title of titles)
    await box.rooms('add', 'export', title, '--acc', 'It works', '--in', 'README.md');
  const home = await openHome(box.env);
  const context = contextFor(home, OWNER, { cwd: box.cwd });
  return {
    ...world,
    home,
    context,
    lead: model.agent('export/lead'),
    worker: model.agent('export/t01'),
    item: async (id = 'T01') => asKind(await loadRecord(home, 'export', id), 'item'),
    tell: (text: string, to = 'lead') => tell(context, { room: 'export', text, to }),
  };
}
