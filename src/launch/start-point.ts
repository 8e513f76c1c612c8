// The commit that an item's branch starts from.
import { refuse } from '../base/errors.ts';
import { listed } from '../base/text.ts';
import type { Item } from '../room/item.ts';
import { itemIn, type Room } from '../room/room.ts';
import { holdsItem } from '../workspace/commits.ts';
import { ensureIntegration } from '../workspace/integration.ts';
import { branchOf, type RoomRepo } from '../workspace/layout.ts';
import { commitOf, tipOf } from '../workspace/refs.ts';

type Request = { room: Room; item: Item; base?: string; force?: boolean };

/** `--base`, else the branch of the item that it reviews, else the integration branch. */
export async function startOf(
  roomRepo: RoomRepo,
  { room, item, base, force }: Request,
): Promise<string> {
  const { repo } = roomRepo;
  const asked = base && (await commitOf(repo, base));
  if (base && !asked) refuse(`${repo} has no branch or commit "${base}". Check --base.`);
  const judged = item.reviews && (await tipOf(repo, branchOf(roomRepo, item.reviews)));
  const start = asked || judged || (await ensureIntegration(roomRepo)).tip;

  const missing: string[] = [];
  for (const id of force ? [] : item.dependsOn) {
    const commit = await tipOf(repo, branchOf(roomRepo, id));
    if (!commit || itemIn(room, id)?.state === 'dropped') continue;
    if (!(await holdsItem(roomRepo, start, { id, commit }))) missing.push(id);
  }
  if (missing.length > 0) {
    refuse(
      `${item.id} would start without the commits of ${listed(missing)}. Run \`rooms merge ${room.name} ${missing.join(' ')}\` first.`,
    );
  }
  return start;
}
