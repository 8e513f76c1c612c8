import * as z from 'zod/mini';
import { refuse } from '../../base/errors.ts';
import { listed } from '../../base/text.ts';
import { checkOutLandCard } from '../../merging/land-checkout.ts';
import { lenientRoomRepo, requireRepos } from '../../project/repos.ts';
import type { Home } from '../../record/home.ts';
import { normalId } from '../../record/layout.ts';
import { isOpen } from '../../room/item.ts';
import { asKind, loadRoom, recordIn } from '../../room/load.ts';
import { itemIn, type Room } from '../../room/room.ts';
import { readMember } from '../../sessions/member.ts';
import { checkoutsOf, worktreeOf } from '../../workspace/checkouts.ts';
import { integrationBranch } from '../../workspace/layout.ts';
import { mainCheckout } from '../../workspace/ownership.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

export const showPath = defineAction({
  verb: 'path',
  summary: "Print the path of an item's or a job's worktree, or of what a card would land",
  /** `item` may also be a seat's name, or a land card. */
  input: z.object({ room: roomName, item: z.optional(roomName) }),
  async run(context, { room: name, item }): Promise<{ room: string; path: string }> {
    const { home } = context;
    const room = await loadRoom(home, name);
    const card = room.cards.find(({ id, type }) => type === 'land' && id === normalId(item ?? ''));
    if (card) return { room: name, path: await checkOutLandCard(context, room, card) };
    const member = item ? memberNamed(home, room, item) : onlyItemOfJob(room);
    return { room: name, path: await (member ? pathOf(home, room, member) : roomPath(home, room)) };
  },
});

function memberNamed(home: Home, room: Room, typed: string): string {
  const isSeat = readMember(home, room.name, typed)?.role === 'seat';
  return isSeat ? typed : asKind(recordIn(room, typed), 'item').id;
}

function onlyItemOfJob({ name, brief, items }: Room): string | undefined {
  if (!brief.leadless) return undefined;
  const open = items.filter(isOpen).map(({ id }) => id);
  if (open.length > 1)
    refuse(`${name} has ${listed(open)}. Name one: rooms path ${name} ${open[0]}.`);
  return open[0] ?? items.at(-1)?.id;
}

async function pathOf(home: Home, room: Room, member: string): Promise<string> {
  for (const repo of requireRepos(home, room)) {
    const path = await worktreeOf(await lenientRoomRepo(home, room, repo), member);
    if (path) return path;
  }
  const hasStarted = room.brief.closed || itemIn(room, member)?.started;
  const cause = hasStarted ? 'it has been pruned' : 'it has not started';
  return refuse(
    `${member} has no worktree: ${cause}. See \`rooms status ${room.name}\`.`,
    'not_found',
  );
}

/** Where the room's integration branch is checked out, or else where its lead works. */
async function roomPath(home: Home, room: Room): Promise<string> {
  const [repo] = requireRepos(home, room);
  const wanted = integrationBranch(await lenientRoomRepo(home, room, repo));
  const checkout = (await checkoutsOf(repo)).find(
    ({ branch, exists }) => exists && branch === wanted,
  );
  return checkout?.path ?? mainCheckout(repo);
}
