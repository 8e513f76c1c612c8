// Running the owner's own programs in the selection's worktree.
import { existsSync } from 'node:fs';
import { tryLock } from '../../src/base/locks.ts';
import { printable } from '../../src/base/text.ts';
import type { Home } from '../../src/record/home.ts';
import { hasNoLead } from '../../src/room/next-steps.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { locks } from '../../src/state/locks.ts';
import { landCheckoutName } from '../../src/workspace/layout.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Entry } from '../entries/entry.ts';
import type { Place } from '../review/review.ts';
import { bind, type Group, type Scope } from './binding.ts';
import { handOver } from './hand-over.ts';
import { openEditor } from './outside-tools.ts';
import { call, perform } from './perform.ts';

/** `id` is an item, a seat or a land card. Without one, the room as a whole is meant. */
export type Selection = { view: RoomView; id?: string; place?: Place };

/** A worktree that is ready, with the variables that make commands use its code and its ports. */
export type Workplace = { cwd: string; env: NodeJS.ProcessEnv; warnings: string[] };

/** The banner is its first argument. However the shell ends, that is no failure of rooms. */
const SHELL = `printf '\\n%s\\n\\n' "$1"; trap : INT; "$2" || :`;

export const A_WORKTREE: Scope<Selection> = {
  name: 'an item, agent, land card or room',
  modes: ['panes', 'options', 'review'],
  find({ nav, overlays, snapshot }) {
    const review = overlays.review.get();
    if (review) {
      const view = snapshot.get().rooms.find(({ room }) => room.name === review.material.room);
      return view && { view, id: review.material.id, place: review.place };
    }
    const entry = nav.pane.get() === 'rooms' ? undefined : nav.list.selected;
    if (entry?.kind === 'other') return undefined;
    return nav.room && { view: nav.room, id: entry && idOf(entry) };
  },
};

function idOf(entry: Entry): string | undefined {
  if (entry.kind === 'item') return entry.item.id;
  if (entry.kind !== 'card' && entry.kind !== 'session') return undefined;
  if (entry.kind === 'card' && landCardOf({ view: entry.view, id: entry.card.id })) {
    return entry.card.id;
  }
  const name = entry.kind === 'card' ? entry.card.member : entry.session.member;
  const { role } = entry.view.activity.sessions.find(({ member }) => member === name) ?? {};
  if (role === 'worker') return name?.toUpperCase();
  return role === 'seat' ? name : undefined;
}

function landCardOf({ view, id }: Selection) {
  return view.room.cards.find((card) => card.id === id && card.type === 'land');
}

export const tryKeys: Group = {
  title: 'Try it',
  bindings: [
    bind({
      keys: ['!'],
      label: 'Shell in its worktree, or in what would land',
      keywords: 'try run terminal checkout',
      hint: (selection, { overlays }) =>
        !overlays.review.get() && Boolean(landCardOf(selection)) && 'try it',
      isNextStep: true,
      on: A_WORKTREE,
      run: openShell,
    }),
    bind({
      keys: ['V'],
      label: 'Editor in its worktree, or in what would land',
      on: { ...A_WORKTREE, modes: ['panes', 'options'] },
      run: editSelection,
    }),
  ],
};

export function editSelection(app: Dashboard, selection: Selection): Promise<void> {
  return inWorktree(app, selection, (where) => openEditor(app, where, selection.place));
}

function openShell(app: Dashboard, selection: Selection): Promise<void> {
  return inWorktree(app, selection, ({ cwd, env, warnings }) => {
    const card = landCardOf(selection);
    const what = card && warnings.length === 0 && `This is what ${card.id} would land.`;
    const banner = [cwd, what, ...warnings, 'Type exit to go back to rooms.'].filter(Boolean);
    const shell = env.SHELL && existsSync(env.SHELL) ? env.SHELL : 'sh';
    const argv = ['sh', '-c', SHELL, 'sh', printable(banner.join('\n')), shell];
    return handOver(app, { argv, env, cwd });
  });
}

/** Finds or makes the worktree, and keeps it from being pruned while `use` runs. */
export async function inWorktree(
  app: Dashboard,
  selection: Selection,
  use: (where: Workplace) => Promise<void>,
): Promise<void> {
  const { room } = selection.view;
  const card = landCardOf(selection);
  const name = card && landCheckoutName(card.doc.field('commit'));
  const release = name && tryLock(locks.inLandCheckout(app.context.home, room.name, name));
  const focus = () => app.overlays.current.get() ?? app.nav.list.selected?.key;
  const before = focus();
  try {
    const where = await prepare(app, selection);
    // After a slow set-up, do not take the terminal if the owner has moved on.
    if (focus() !== before) return app.status.say(`${where.cwd} is ready.`);
    await use(where);
  } finally {
    if (release) release();
  }
  if (card && hasNoLead(room)) await tidyAfterJob(app, room.name);
}

function prepare(app: Dashboard, selection: Selection): Promise<Workplace> {
  const { view, id } = selection;
  const label = landCardOf(selection) ? `Checking out ${id}` : 'Finding the worktree';
  return perform(app, { label }, async (verbs, context) => {
    const warnings: string[] = [];
    const progress = (line: string) => {
      if (line.startsWith('warning: ')) warnings.push(line);
      context.progress(line.replace(/^Setting up \/.*?: /, 'Setting up: '));
    };
    const asked = { room: view.room.name, item: id };
    const { path } = await verbs.showPath({ ...context, progress }, asked);
    return { cwd: path, env: await environmentIn(context.home, path), warnings };
  });
}

async function environmentIn(home: Home, path: string): Promise<NodeJS.ProcessEnv> {
  const { findRepo } = await import('../../src/workspace/repo.ts');
  const { worktreeVariables } = await import('../../src/workspace/variables.ts');
  const { env } = home;
  const repo = (await findRepo(path)) ?? path;
  const own = repo === path ? {} : await worktreeVariables({ paths: home, repo, env }, path);
  return Object.fromEntries(
    Object.entries({ ...env, ...own }).filter(([, value]) => value !== undefined),
  );
}

/** A job that landed meanwhile had to leave the checkout, and has nobody else to remove it. */
async function tidyAfterJob(app: Dashboard, room: string): Promise<void> {
  await app.live.reread(room);
  const view = app.snapshot.get().rooms.find((each) => each.room.name === room);
  if (view?.room.brief.closed) await call(app, `Pruning ${room}`, 'pruneRoom', { room, yes: true });
}
