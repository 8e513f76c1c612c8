import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { shownName } from '../../base/text.ts';
import { commitsOn, reposToLand } from '../../merging/land.ts';
import { itemsNamed } from '../../merging/land-card.ts';
import { findWork, lenientRoomRepo, requireRepos } from '../../project/repos.ts';
import type { Home } from '../../record/home.ts';
import { fetchRemoteWork } from '../../remote/targets/sync.ts';
import type { Card } from '../../room/card.ts';
import type { Item } from '../../room/item.ts';
import { asKind, loadRoom, recordIn } from '../../room/load.ts';
import type { Room } from '../../room/room.ts';
import { type Unverified, unverifiedIn } from '../../room/unverified.ts';
import { looseWorkOf } from '../../workspace/checkouts.ts';
import { type Diff, diffOf, itemRange } from '../../workspace/diff.ts';
import type { GateResult } from '../../workspace/gate.ts';
import { baseOf, findIntegration } from '../../workspace/integration.ts';
import { forkPoint } from '../../workspace/refs.ts';
import { defineAction } from '../action.ts';
import { recordId, roomName } from '../inputs.ts';

export type Changes = Diff & {
  /** What is compared: `T01 against rooms/shop/int`. */
  title: string;
  /** Files in an item's worktree that are not committed, and so not in the diff. */
  uncommitted: string[];
  unverified: Unverified[];
  /** For a land card. */
  gate?: GateResult['status'];
};

export const showChanges = defineAction({
  verb: 'diff',
  summary: 'Show the changes of an item, of a land card, or of all that has not landed',
  input: z.object({ room: roomName, id: z.optional(recordId) }),
  async run(context, { room: name, id }): Promise<Changes> {
    const { home } = context;
    const room = await loadRoom(home, name);
    const record = id ? recordIn(room, id) : undefined;
    if (record?.kind === 'card' && record.type === 'land') return ofCard(home, room, record);
    if (record) {
      const uncommittedOnTarget = await fetchRemoteWork(context, name, record.id, {
        orLastCopy: true,
      });
      const changes = await ofItem(home, room, asKind(record, 'item'));
      const uncommitted = uncommittedOnTarget ?? changes.uncommitted;
      return { ...changes, uncommitted: uncommitted.map(shownName) };
    }
    const [repo = requireRepos(home, room)[0]] = await reposToLand(context, room);
    return ofRoom(home, room, repo);
  },
});

async function ofItem(home: Home, room: Room, item: Item): Promise<Changes> {
  const { id } = item;
  const { repo, commit } =
    (await findWork(home, room, item)) ??
    refuse(`${id} has no branch. It gets one from \`rooms spawn\`, unless it is research.`);
  const roomRepo = await lenientRoomRepo(home, room, repo);
  const target = (await findIntegration(roomRepo)) ?? (await baseOf(roomRepo));
  const [diff, { files: uncommitted }] = await Promise.all([
    diffOf(repo, await itemRange(roomRepo, target.tip, { id, commit })),
    looseWorkOf(roomRepo, id),
  ]);
  const title = `${id} against ${target.name}`;
  return { title, ...diff, uncommitted, unverified: unverifiedIn([item]) };
}

async function ofCard(home: Home, room: Room, card: Card): Promise<Changes> {
  const { doc } = card;
  const { commit, baseCommit } = commitsOn(card);
  const repo = doc.field('repo') || requireRepos(home, room)[0];
  return {
    title: `${card.id} against ${doc.field('updates') ? 'the pull request' : doc.field('base') || 'the base branch'}`,
    ...(await diffOf(repo, [baseCommit, commit])),
    uncommitted: [],
    unverified: unverifiedIn(itemsNamed(room, doc.list('items'))),
    gate: doc.field('gate') === 'passed' ? 'passed' : 'none',
  };
}

async function ofRoom(home: Home, room: Room, repo: string): Promise<Changes> {
  const roomRepo = await lenientRoomRepo(home, room, repo);
  const base = await baseOf(roomRepo);
  const { tip } = (await findIntegration(roomRepo)) ?? base;
  return {
    title: `${room.name} against ${base.name}`,
    ...(await diffOf(repo, [await forkPoint(repo, base.tip, tip), tip])),
    uncommitted: [],
    unverified: unverifiedIn(room.items.filter(({ merged }) => merged)),
  };
}
