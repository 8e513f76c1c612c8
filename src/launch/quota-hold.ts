// Near the end of a quota window, a new worker would only be stopped halfway through its item.
import { DEFAULT_BACKEND } from '../agents/registry.ts';
import type { Context } from '../change/context.ts';
import { teamOf } from '../project/repos.ts';
import { loadRoom } from '../room/load.ts';
import { holdingWindow, type NamedWindow } from '../room/quota.ts';
import { itemIn } from '../room/room.ts';
import { labelOf, type Member } from '../sessions/member.ts';
import { readQuota } from '../sessions/quota.ts';
import { roleNamed } from '../team/team.ts';

/** The window that this worker has to wait for. Other programs do not draw on the quota. */
export async function quotaHoldOn(
  { home, now }: Context,
  member: Member,
  backend: string | undefined = member.choices.backend,
): Promise<NamedWindow | undefined> {
  const window = holdingWindow(readQuota(home, now()));
  if (!window) return undefined;
  const room = await loadRoom(home, member.room);
  // A broken team file is reported when the worker starts.
  const team = await teamOf(home, room).catch(() => undefined);
  const role = team && roleNamed(team, itemIn(room, labelOf(member))?.owner ?? '');
  return (backend ?? role?.backend ?? DEFAULT_BACKEND) === DEFAULT_BACKEND ? window : undefined;
}
