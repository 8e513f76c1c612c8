import type { RoomPullRequests } from '../../src/actions/merging/pull-request.ts';
import { isUndecided } from '../../src/room/card.ts';
import { describeAccess, offersPullRequest } from '../../src/room/pull-request.ts';
import type { Dashboard } from '../dashboard.ts';
import { bold, faint, line, toned } from '../text/line.ts';
import { paragraphs, stacked, wrapped } from '../text/wrap.ts';
import { type Binding, bind } from './binding.ts';
import { call } from './perform.ts';
import { A_ROOM } from './scopes.ts';

export const pullRequestKeys: Binding[] = [
  bind({
    keys: ['O'],
    label: 'Pull request: edit it before it is opened, or see how it stands',
    hint: ({ room, pullRequests }) =>
      (pullRequests.length > 0 ||
        room.cards.some((card) => isUndecided(card) && offersPullRequest(card))) &&
      'pull request',
    on: A_ROOM,
    async run(app, { room: { name: room } }) {
      const found = await call(app, 'Reading the pull request', 'showPullRequests', { room });
      const selected = app.nav.list.selected;
      const id = selected?.kind === 'card' ? selected.card.id : undefined;
      const proposed = found.proposed.find(({ card }) => card === id) ?? found.proposed[0];
      if (proposed) edit(app, room, proposed);
      else if (found.opened.length > 0) show(app, room, found.opened);
      else app.status.say(`${room} has no pull request, and no land card offers one.`, 'hint');
    },
  }),
  bind({
    keys: [':standing-yes'],
    label: 'Give or end a standing yes for fixes to the pull request',
    on: A_ROOM,
    async run(app, { room: { name: room } }) {
      const { opened } = await call(app, 'Reading the pull request', 'showPullRequests', { room });
      const standing = opened.every(({ standing_pushes }) => standing_pushes === 0);
      await call(app, 'Saving your choice', 'setStandingYes', { room, standing });
      app.status.say(
        `Fixes in ${room} ${standing ? 'are pushed without a card' : 'wait for you'}.`,
      );
    },
  }),
];

function edit(app: Dashboard, room: string, before: RoomPullRequests['proposed'][number]): void {
  const { card: id } = before;
  app.overlays.form({
    title: `The pull request of ${id} in ${room}`,
    verb: 'save',
    fields: [
      { name: 'title', label: 'Title', initial: before.title, required: true },
      { name: 'branch', label: 'Branch', initial: before.branch, required: true },
      {
        name: 'draft',
        label: 'Open as',
        initial: before.draft ? 'draft' : 'ready',
        choices: [
          { value: 'ready', label: 'ready for review' },
          { value: 'draft', label: 'a draft' },
        ],
      },
      { name: 'body', label: 'Body', initial: before.body, rows: 8 },
    ],
    async submit(typed) {
      // What is left alone keeps following the work, if the card is replaced.
      const changed = (key: 'title' | 'branch' | 'body') =>
        typed[key] === before[key] ? undefined : typed[key];
      const edits = { title: changed('title'), branch: changed('branch'), body: changed('body') };
      const draft = typed.draft === 'draft';
      await call(app, `Saving ${id}`, 'editPullRequest', { room, id, ...edits, draft });
      app.status.say(`Saved. Your answer on ${id} opens it.`);
    },
  });
}

function show(app: Dashboard, room: string, opened: RoomPullRequests['opened']): void {
  app.overlays.page((width) => ({
    title: line('Pull request'),
    badge: line(toned('accent', room)),
    lines: stacked(
      ...opened.flatMap(({ summary, url, outside = [] }) => [
        [...wrapped(bold(summary), width), ...wrapped(url, width)],
        ...outside.map(({ author, text, access_unknown }) => [
          ...wrapped(
            line(bold(author), faint(` ${describeAccess(access_unknown)}, so no agent gets this:`)),
            width,
          ),
          ...paragraphs(text, width),
        ]),
      ]),
    ),
  }));
}
