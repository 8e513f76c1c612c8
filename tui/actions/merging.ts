import { plural } from '../../src/base/text.ts';
import type { MergeOutcome } from '../../src/merging/outcome.ts';
import { subjectOf } from '../../src/merging/review-subject.ts';
import type { Item } from '../../src/room/item.ts';
import { journeyOf } from '../../src/room/journey.ts';
import { openChatIn } from '../../src/room/room.ts';
import type { RoomView } from '../../src/snapshot/snapshot.ts';
import { reviewFile } from '../../src/state/files/reviews.ts';
import type { Dashboard } from '../dashboard.ts';
import { type Entry, keyOf } from '../entries/entry.ts';
import { bold, line, toned } from '../text/line.ts';
import { paragraphs, stacked, wrapped } from '../text/wrap.ts';
import { bind, type Group, type Scope } from './binding.ts';
import { call } from './perform.ts';
import { pullRequestKeys } from './pull-request.ts';
import { openReview, sendBack } from './reviewing.ts';
import { A_ROOM, AN_ITEM } from './scopes.ts';

const CHANGES: Scope<{ room: string; id?: string; isWorthAHint: boolean }> = {
  name: 'an item, a land card or a room',
  modes: ['panes', 'options'],
  find({ nav }) {
    const entry = nav.list.selected;
    if (!entry || !('view' in entry)) return undefined;
    const room = entry.view.room.name;
    if (entry.kind === 'item')
      return { room, id: entry.item.id, isWorthAHint: entry.item.state !== 'todo' };
    if (entry.kind === 'card' && entry.card.has_diff)
      return { room, id: entry.card.id, isWorthAHint: true };
    if (entry.kind === 'session' && entry.session.role === 'worker') {
      return { room, id: entry.session.member, isWorthAHint: true };
    }
    return entry.kind === 'room' ? { room, isWorthAHint: false } : undefined;
  },
};

export const mergeKeys: Group = {
  title: 'Review and merging',
  bindings: [
    bind({
      keys: ['v'],
      label: 'Review the diff',
      hint: ({ isWorthAHint }) => isWorthAHint && 'diff',
      isNextStep: true,
      on: CHANGES,
      run: (app, { room, id }) => openReview(app, room, id),
    }),
    bind({
      keys: ['r'],
      label: 'Review: accept, or send back',
      hint: 'review',
      isNextStep: true,
      on: AN_ITEM,
      unless: ({ view, item }) =>
        item.state !== 'review' && `${item.id} is ${journeyOf(view, item).words}, not in review.`,
      run: review,
    }),
    bind({
      keys: ['m'],
      label: "Merge the item into the room's branch",
      hint: ({ view, item }) => journeyOf(view, item).stage === 'accepted' && 'merge',
      isNextStep: true,
      on: AN_ITEM,
      async run(app, { view, item: { id } }) {
        const room = view.room.name;
        report(app, await call(app, `Merging ${id}`, 'mergeItems', { room, ids: [id] }));
      },
    }),
    bind({
      keys: ['M'],
      label: 'Land: raise the card that puts merged work on main',
      hint: landHint,
      isNextStep: true,
      on: A_ROOM,
      async run(app, { room: { name: room } }) {
        const outcomes = await call(app, `Preparing to land ${room}`, 'proposeLanding', { room });
        const card = outcomes.findLast(({ ok, id }) => ok && id)?.id;
        if (card && !app.overlays.current.get()) {
          app.nav.reveal('Inbox', room, keyOf(room, card));
          app.guard.noteSelection(undefined, app.nav.list.selected);
        }
        report(app, outcomes);
      },
    }),
    ...pullRequestKeys,
    bind({
      keys: [':sync'],
      label: "Sync: bring main into the room's branch",
      on: A_ROOM,
      run: async (app, { room: { name: room } }) =>
        report(app, await call(app, `Syncing ${room}`, 'syncRoom', { room })),
    }),
    bind({
      keys: [':revert'],
      label: "Revert the item's merge",
      on: AN_ITEM,
      unless: ({ item }) => !item.merged && `${item.id} is not merged.`,
      run(app, { view, item: { id } }) {
        const room = view.room.name;
        app.overlays.confirm(
          `Revert ${id}?`,
          "Its work is backed out of the room's branch.",
          'Revert it',
          async () =>
            report(app, [await call(app, `Reverting ${id}`, 'revertMerge', { room, id })]),
        );
      },
    }),
    bind({
      keys: [':prune'],
      label: 'Prune finished worktrees and branches',
      on: A_ROOM,
      run: (app, { room }) => prune(app, room.name),
    }),
  ],
};

function landHint(view: RoomView, { nav }: Dashboard): string | false {
  if (openChatIn(view.room)) return nav.view.get() !== 'Inbox' && 'hand in';
  const isMerged = (item: Item) => journeyOf(view, item).stage === 'merged';
  return nav.view.get() === 'Board' && view.room.items.some(isMerged) && 'land';
}

function review(app: Dashboard, { view, item }: Entry<'item'>): void {
  const { id, title } = item;
  const room = view.room.name;
  const send = async (verdict: { accept?: boolean; changes?: string }) => {
    const { summary } = await call(app, `Reviewing ${id}`, 'reviewItem', { room, id, ...verdict });
    app.status.say(summary);
  };
  const askWhat = () =>
    app.overlays.form({
      title: `Send ${id} back, in ${room}`,
      verb: 'send back',
      docked: true,
      fields: [
        { name: 'changes', label: '', rows: 2, required: true, hint: 'What should change?' },
      ],
      submit: send,
    });
  // Comments that were left on its diff go back with it.
  const withComments = async () => {
    await openReview(app, room, id);
    const opened = app.overlays.current.get();
    if (opened?.kind === 'review') sendBack(app, opened);
  };
  const comments = reviewFile(app.context.home, room, subjectOf(item, '')).read()?.comments ?? [];
  const accept =
    comments.length > 0
      ? `Accept it without sending ${plural(comments.length, 'comment')}`
      : 'Accept it';
  app.overlays.menu(`Review ${id}`, title, [
    { key: 'a', label: accept, run: () => send({ accept: true }) },
    { key: 's', label: 'Send it back…', run: comments.length > 0 ? withComments : askWhat },
  ]);
}

/** Shows a failed gate's output in the pager, unless another overlay is open. */
function report({ status, overlays }: Dashboard, outcomes: MergeOutcome[]): void {
  const failed = outcomes.find(({ ok }) => !ok);
  const output = failed?.gate?.output;
  if (!failed)
    status.say(outcomes.map(({ summary }) => summary).join(' ') || 'There was nothing to do.');
  else if (!output || overlays.current.get()) status.say(failed.summary, 'error');
  else {
    overlays.page((width) => ({
      title: line(toned('bad', 'The gate failed')),
      lines: stacked(wrapped(bold(failed.summary), width), paragraphs(output, width)),
    }));
  }
}

async function prune(app: Dashboard, room: string): Promise<void> {
  const run = (yes: boolean) => call(app, `Pruning ${room}`, 'pruneRoom', { room, yes });
  const found = await run(false);
  const free = found.filter(({ kept }) => !kept);
  const reasons = found.flatMap(({ member, kept }) => (kept ? `${member} is kept: ${kept}.` : []));
  if (free.length === 0) return app.status.say(['Nothing to prune.', ...reasons].join(' '), 'hint');
  const text = [
    `This removes the worktree, branch and scratch of ${free.map(({ member }) => member).join(', ')}.`,
    ...reasons,
  ];
  app.overlays.confirm(`Prune ${room}?`, text.join('\n'), 'Remove them', async () => {
    const removed = (await run(true)).filter((one) => one.removed);
    app.status.say(`Pruned ${plural(removed.length, 'worktree')}.`);
  });
}
