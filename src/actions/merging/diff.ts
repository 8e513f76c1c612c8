import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { shownName } from '../../base/text.ts';
import type { Context } from '../../change/context.ts';
import { commitsOn, reposToLand } from '../../merging/land.ts';
import { itemsNamed } from '../../merging/land-card.ts';
import { findWork, lenientRoomRepo, requireRepos } from '../../project/repos.ts';
import type { Home } from '../../record/home.ts';
import { fetchRemoteWork } from '../../remote/targets/sync.ts';
import { type Card, kindOf } from '../../room/card.ts';
import type { Item } from '../../room/item.ts';
import { asKind, loadRoom, recordIn } from '../../room/load.ts';
import type { AnyRecord } from '../../room/parse-record.ts';
import type { Room } from '../../room/room.ts';
import { type Unverified, unverifiedIn } from '../../room/unverified.ts';
import { looseWorkOf } from '../../workspace/checkouts.ts';
import { type Diff, diffOf, itemRange, type Range } from '../../workspace/diff.ts';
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

type Comparison = { repo: string; range: Range; changes: Changes };

export const showChanges = defineAction({
  verb: 'diff',
  summary: 'Show the changes of an item, of a land card, or of all that has not landed',
  input: z.object({ room: roomName, id: z.optional(recordId) }),
  async run(context, { room: name, id }): Promise<Changes> {
    const room = await loadRoom(context.home, name);
    return (await compare(context, room, id ? recordIn(room, id) : undefined)).changes;
  },
});

/** The changes of an item, of a land card or else of the room, and where git has them. */
export async function compare(
  context: Context,
  room: Room,
  record: AnyRecord | undefined,
): Promise<Comparison> {
  const { home } = context;
  if (record?.kind === 'card' && kindOf(record).document === 'diff')
    return ofCard(home, room, record);
  if (record) {
    const uncommittedOnTarget = await fetchRemoteWork(context, room.name, record.id, {
      orLastCopy: true,
    });
    const { changes, ...where } = await ofItem(home, room, asKind(record, 'item'));
    const uncommitted = (uncommittedOnTarget ?? changes.uncommitted).map(shownName);
    return { ...where, changes: { ...changes, uncommitted } };
  }
  const [repo = requireRepos(home, room)[0]] = await reposToLand(context, room);
  return ofRoom(home, room, repo);
}

async function ofItem(home: Home, room: Room, item: Item): Promise<Comparison> {
  const { id } = item;
  const { repo, commit } =
    (await findWork(home, room, item)) ??
    refuse(`${id} has no branch. It gets one from \`rooms spawn\`, unless it is research.`);
  const roomRepo = await lenientRoomRepo(home, room, repo);
  const target = (await findIntegration(roomRepo)) ?? (await baseOf(roomRepo));
  const range = await itemRange(roomRepo, target.tip, { id, commit });
  const [diff, { files: uncommitted }] = await Promise.all([
    diffOf(repo, range),
    looseWorkOf(roomRepo, id),
  ]);
  const title = `${id} against ${target.name}`;
  const changes = { title, ...diff, uncommitted, unverified: unverifiedIn([item]) };
  return { repo, range, changes };
}

async function ofCard(home: Home, room: Room, card: Card): Promise<Comparison> {
  const { doc } = card;
  const { commit, baseCommit } = commitsOn(card);
  const repo = doc.field('repo') || requireRepos(home, room)[0];
  const changes: Changes = {
    title: `${card.id} against ${doc.field('updates') ? 'the pull request' : doc.field('base') || 'the base branch'}`,
    ...(await diffOf(repo, [baseCommit, commit])),
    uncommitted: [],
    unverified: unverifiedIn(itemsNamed(room, doc.list('items'))),
    gate: doc.field('gate') === 'passed' ? 'passed' : 'none',
  };
  return { repo, range: [baseCommit, commit], changes };
}

async function ofRoom(home: Home, room: Room, repo: string): Promise<Comparison> {
  const roomRepo = await lenientRoomRepo(home, room, repo);
  const base = await baseOf(roomRepo);
  const { tip } = (await findIntegration(roomRepo)) ?? base;
  const range: Range = [await forkPoint(repo, base.tip, tip), tip];
  const changes = {
    title: `${room.name} against ${base.name}`,
    ...(await diffOf(repo, range)),
    uncommitted: [],
    unverified: unverifiedIn(room.items.filter(({ merged }) => merged)),
  };
  return { repo, range, changes };
}
