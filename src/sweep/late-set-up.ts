// A bootstrap that the owner confirms or corrects reaches the workers that are already running.
import { explain } from '../base/errors.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { approvedWorkspace } from '../project/approval.ts';
import { findBranch, reposOf, roomRepoOf, teamOf } from '../project/repos.ts';
import { type Item, workerOf } from '../room/item.ts';
import { isActive, type Room } from '../room/room.ts';
import { variablesOf } from '../team/folders.ts';
import { keptSetup } from '../team/repo-setup.ts';
import { roleNamed } from '../team/team.ts';
import { worktreeOf } from '../workspace/checkouts.ts';
import { lacksBootstrap, setUpAgain } from '../workspace/set-up.ts';
import type { RoomDuty } from './duty.ts';

export function lateSetUpDuty(): RoomDuty {
  /** For each item, the bootstraps that it was last checked against, to spare git a call a pass. */
  const checked = new Map<string, string>();
  return {
    name: "setting up a running worker's worktree",
    async run({ context, view: { room } }) {
      const { home } = context;
      const items = room.items.filter(({ state }) => state === 'doing' || state === 'blocked');
      if (!isActive(room) || items.length === 0) return undefined;
      const confirmed = reposOf(home, room).flatMap((it) => keptSetup(home, it)?.bootstrap ?? []);
      if (confirmed.length === 0) return undefined;
      for (const item of items) {
        const key = `${room.name}/${item.id}`;
        if (checked.get(key) === confirmed.join('\n')) continue;
        await catchUp(context, room, item);
        checked.set(key, confirmed.join('\n'));
      }
      return undefined;
    },
  };
}

async function catchUp(context: Context, room: Room, item: Item): Promise<void> {
  const { home } = context;
  const repo = (await findBranch(home, room, item.id))?.repo;
  const bootstrap = repo && keptSetup(home, repo)?.bootstrap;
  if (!repo || !bootstrap) return;
  const written = await teamOf(home, room, repo);
  if (written.repo.bootstrap !== bootstrap) return;
  const worktree = await worktreeOf(roomRepoOf(room, repo, written), item.id);
  if (!worktree || !(await lacksBootstrap(worktree, bootstrap))) return;

  const { team, workspace } = await approvedWorkspace(context, room, repo);
  const to = workerOf(item);
  const role = roleNamed(team, item.owner ?? to);
  const options = { role: role?.name ?? to, env: variablesOf(role) };
  const gate = team.repo.gate ? ` Your work must pass the gate: ${team.repo.gate}` : '';
  const news = await setUpAgain(workspace, worktree, options).then(
    () => ({ kind: 'status', text: `\`${bootstrap}\` has run in your worktree.${gate}` }) as const,
    (error) =>
      ({ kind: 'warning', text: `It failed in your worktree. ${explain(error)}` }) as const,
  );
  const text = `The owner has confirmed how this repo is set up. ${news.text}`;
  await changeRoom(context, room.name, (change) =>
    change.announce({ from: 'rooms', to, kind: news.kind, text, about: item.id }),
  );
}
