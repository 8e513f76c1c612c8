// The keys of the review screen.
import type { Dashboard } from '../dashboard.ts';
import type { Review } from '../review/review.ts';
import { bind, type Group, type Scope } from './binding.ts';
import { findBindings } from './finding.ts';
import { helpPage } from './help.ts';
import { moveBindings } from './moving.ts';
import { openDiffTool } from './outside-tools.ts';
import { ownCommandKeys } from './own-commands.ts';
import {
  accept,
  cardOf,
  deleteComment,
  mark,
  sendBack,
  whyNoVerdict,
  writeComment,
} from './reviewing.ts';
import { inOverlay } from './scopes.ts';
import { A_WORKTREE, editSelection, tryKeys } from './try-it.ts';

/** Its `place` is the cursor's file and line. */
export const A_REVIEW: Scope<Review> = inOverlay('review');

const stateOf = ({ state }: Review) => state.get();
const isEmpty = ({ file }: Review) => !file && 'No file has changed.';
const commentIn = ({ row }: Review) => (row?.kind === 'comment' ? row.comment : undefined);
const isSelecting = (review: Review) => stateOf(review).anchor !== undefined;
/** The footer is short, so a range, or a comment under the cursor, gets it to itself. */
const isReading = (review: Review) => !isSelecting(review) && !commentIn(review);
const isBrowsing = (review: Review) => isReading(review) && stateOf(review).query === '';
/** A land card's third option, where it has one, opens a pull request. */
const pullRequestOption = (review: Review, app: Dashboard) => cardOf(app, review)?.card.options[2];

function verdictOf(review: Review, app: Dashboard): string {
  const entry = cardOf(app, review);
  if (!entry) return 'accept';
  const way = entry.view.room.records.get(entry.card.id)?.doc.field('land');
  return way === 'pr' ? 'pull request' : 'land';
}

/** Two keys, for the next and the previous of something. */
function stepping(
  [next, previous]: [string, string],
  noun: string,
  move: (review: Review, by: 1 | -1) => void,
) {
  const common = { on: A_REVIEW, isViewOnly: true };
  return [
    bind({
      ...common,
      keys: [next],
      label: `Next ${noun}`,
      run: (_, it) => move(it, 1),
    }),
    bind({
      ...common,
      keys: [previous],
      label: `Previous ${noun}`,
      run: (_, it) => move(it, -1),
    }),
  ];
}

export const reviewKeys: Group = {
  title: 'In a diff',
  bindings: [
    bind({
      keys: ['c'],
      label: 'Comment on the line, range or file, or edit the comment',
      hint: (review) => (commentIn(review) && !isSelecting(review) ? 'edit' : 'comment'),
      isNextStep: true,
      on: A_REVIEW,
      run(app, review) {
        const comment = review.commentAtCursor();
        if (comment) writeComment(app, review, comment);
      },
    }),
    bind({
      keys: ['d'],
      label: 'Delete the comment',
      hint: 'delete',
      on: A_REVIEW,
      unless: (review) => !commentIn(review) && 'Move to one of your comments first.',
      run(app, review) {
        const comment = commentIn(review);
        if (comment) deleteComment(app, review, comment);
      },
    }),
    bind({
      keys: [' '],
      shownAs: 'Space',
      label: 'Mark the file as viewed and go to the next, or unmark it',
      hint: (review) => isReading(review) && 'viewed',
      on: A_REVIEW,
      isRepeatable: true,
      unless: isEmpty,
      async run(app, review) {
        const { file } = review;
        if (!file) return;
        review.toggleViewed(file);
        const version = review.isViewed(file) ? file.version : undefined;
        await mark(app, review, { viewed: { path: file.path, version } });
      },
    }),
    bind({
      keys: ['a'],
      label: 'Accept the item, or land the work',
      hint: (review, app) => isReading(review) && verdictOf(review, app),
      isNextStep: true,
      isGuarded: true,
      on: A_REVIEW,
      unless: (review, app) => whyNoVerdict(app, review),
      run: (app, review) => accept(app, review, 'a'),
    }),
    bind({
      keys: ['s'],
      label: 'Send it back, with your comments as one review',
      hint: (review) => !isSelecting(review) && 'send back',
      isNextStep: true,
      on: A_REVIEW,
      run: sendBack,
    }),
    bind({
      keys: ['w'],
      label: 'Show the whole diff, or what changed since your review',
      hint: (review) => isReading(review) && (stateOf(review).showsRework ? 'whole' : 'rework'),
      on: A_REVIEW,
      unless: ({ material }) => !material.rework && 'There is no rework since a review of yours.',
      run: (_, review) => review.toggleRework(),
    }),
    bind({
      keys: ['Tab', 'Shift+Tab'],
      shownAs: 'Tab',
      label: 'Go to the list of files, or back',
      hint: (review) => isReading(review) && stateOf(review).focus === 'diff' && 'files',
      on: A_REVIEW,
      isViewOnly: true,
      run: (_, review) =>
        review.update({ focus: stateOf(review).focus === 'diff' ? 'files' : 'diff' }),
    }),
    bind({
      keys: ['Enter'],
      label: 'Read the file that is selected in the list',
      hint: (review) => stateOf(review).focus === 'files' && 'read',
      on: A_REVIEW,
      isViewOnly: true,
      run: (_, review) => review.update({ focus: 'diff' }),
    }),
    bind({
      keys: ['A'],
      label: 'Open a pull request instead, where the land card offers one',
      hint: (review) => isReading(review) && 'pull request',
      isGuarded: true,
      on: A_REVIEW,
      unless: (review, app) =>
        whyNoVerdict(app, review) ||
        (!pullRequestOption(review, app) && 'No pull request is offered here.'),
      run: (app, review) => accept(app, review, pullRequestOption(review, app)?.key ?? ''),
    }),
    bind({
      keys: ['v'],
      label: 'Start a range of lines, or drop it',
      hint: (review) => (isSelecting(review) ? 'drop the range' : isBrowsing(review) && 'range'),
      on: A_REVIEW,
      isViewOnly: true,
      unless: (review) =>
        !isSelecting(review) && review.row?.kind !== 'code' && 'Move to a line of code first.',
      run: (_, review) =>
        review.update({ anchor: isSelecting(review) ? undefined : stateOf(review).cursor }),
    }),
    ...findBindings(A_REVIEW, {
      noun: 'diff',
      hint: "Code, a file's name or a comment",
      isHinted: isBrowsing,
    }),
    ...stepping([']', '['], 'file', (review, by) => review.moveByFiles(by)),
    ...stepping(['}', '{'], 'change or comment', (review, by) => review.moveToChange(by)),
    ...moveBindings(['review'], (app, by) => A_REVIEW.find(app)?.moveBy(by)),
    bind({
      keys: ['e'],
      label: 'Open your editor at this line',
      hint: (review) => isReading(review) && 'editor',
      on: A_REVIEW,
      unless: (review) =>
        isEmpty(review) || (!review.material.id && 'No worktree has this version to edit.'),
      run(app) {
        const selection = A_WORKTREE.find(app);
        return selection && editSelection(app, selection);
      },
    }),
    bind({
      keys: ['o'],
      label: 'Open it in your own diff tool',
      on: A_REVIEW,
      run: (app, { material, range }) => openDiffTool(app, material.repo, range),
    }),
    bind({
      keys: ['Esc'],
      label: 'Drop the range or the search, or else close the diff',
      on: A_REVIEW,
      isViewOnly: true,
      run: back,
    }),
    bind({
      keys: ['q'],
      label: 'Close the diff, keeping comments and marks',
      hint: 'close',
      on: A_REVIEW,
      run: ({ overlays }) => overlays.close(),
    }),
    bind({
      keys: ['?'],
      label: 'Help',
      hint: 'help',
      on: A_REVIEW,
      run: ({ overlays }) =>
        overlays.page(
          (width) => ({ ...helpPage(groupsInReview(), [], width), badge: undefined }),
          84,
        ),
    }),
  ],
};

function groupsInReview(): Group[] {
  return [reviewKeys, tryKeys, ownCommandKeys].map(({ title, bindings }) => ({
    title,
    bindings: bindings.filter(({ modes }) => modes.includes('review')),
  }));
}

function back({ overlays }: Dashboard, review: Review): void {
  const { query, focus } = stateOf(review);
  if (isSelecting(review)) review.update({ anchor: undefined });
  else if (focus === 'files') review.update({ focus: 'diff' });
  else if (query) review.update({ query: '' });
  else overlays.close();
}
