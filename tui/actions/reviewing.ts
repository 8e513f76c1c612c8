// Opening a review, commenting in it, and ending it with a verdict.
import { explain, refuse } from '../../src/base/errors.ts';
import { plural } from '../../src/base/text.ts';
import { placeOf } from '../../src/merging/review-text.ts';
import { journeyOf } from '../../src/room/journey.ts';
import type { ReviewComment } from '../../src/state/files/reviews.ts';
import type { Dashboard } from '../dashboard.ts';
import { type Entry, keyOf } from '../entries/entry.ts';
import type { Form } from '../overlays/form.ts';
import { reviewLayout } from '../review/layout.ts';
import { Review } from '../review/review.ts';
import { inside, SMALLEST } from '../state/layout.ts';
import { answer } from './answering.ts';
import { call, perform, type Verbs } from './perform.ts';

type Mark = Omit<Parameters<Verbs['markReview']>[1], 'room' | 'subject'>;

export async function openReview(app: Dashboard, room: string, id?: string): Promise<void> {
  const material = await perform(app, { label: 'Reading the diff' }, (verbs, context) =>
    verbs.readReview(context, { room, id }),
  );
  // After a slow read, do not take the screen if the owner has begun something else.
  if (app.overlays.current.get()) return;
  const { columns: width, rows } = app.size.get();
  const { diff } = reviewLayout({ x: 0, y: 0, width, height: rows - 1 });
  app.nav.option.set(undefined);
  const entry = cardOf(app, { material });
  const unseen = entry && !app.guard.isShown(entry) ? entry.card : undefined;
  const preface = unseen && `${unseen.title}\n\n${unseen.why}`;
  app.overlays.show(new Review(material, inside(diff), preface));
}

export function mark(app: Dashboard, { material: { room, subject } }: Review, change: Mark) {
  return perform(app, { label: 'Saving' }, (verbs, context) =>
    verbs.markReview(context, { room, subject, ...change }),
  );
}

export function writeComment(app: Dashboard, review: Review, comment: ReviewComment): void {
  app.overlays.form({
    title: `${comment.text ? 'Edit the comment' : 'Comment'} on ${placeOf(comment)}`,
    verb: 'save',
    docked: true,
    fields: [{ name: 'text', label: '', rows: 3, required: true, initial: comment.text }],
    async submit({ text }) {
      review.setComments((await mark(app, review, { comment: { ...comment, text } })).comments);
    },
  });
}

export function deleteComment(app: Dashboard, review: Review, { id, text }: ReviewComment): void {
  app.overlays.confirm('Delete this comment?', text, 'Delete it', async () =>
    review.setComments((await mark(app, review, { deleteComment: id })).comments),
  );
}

/** The land card under review, for as long as it is open and as it was when the diff was read. */
export function cardOf(
  { nav }: Dashboard,
  { material }: Pick<Review, 'material'>,
): Entry<'card'> | undefined {
  const key = keyOf(material.room, material.id ?? '');
  const entry = nav.wholeInbox.get().find((it) => it.key === key);
  return entry?.kind === 'card' && entry.card.version === material.cardVersion ? entry : undefined;
}

export function whyNoVerdict(app: Dashboard, review: Review): string | false {
  const { id, cardVersion } = review.material;
  if (cardVersion) {
    return !cardOf(app, review) && `${id} has changed or gone since you opened it. See the inbox.`;
  }
  const view = app.snapshot.get().rooms.find(({ room }) => room.name === review.material.room);
  const item = view?.room.items.find((each) => each.id === id);
  if (!view || !item) return "This is all of the room's work. It lands from its land card.";
  return item.state !== 'review' && `${id} is ${journeyOf(view, item).words}, not in review.`;
}

/** @param choice The option that answers a land card. */
export function accept(app: Dashboard, review: Review, choice: string): unknown {
  const { columns, rows } = app.size.get();
  const isHidden = columns < SMALLEST.columns || rows < SMALLEST.rows;
  const refusal = isHidden ? 'Make the window larger first.' : app.guard.refusal();
  if (refusal) return app.status.say(refusal, 'hint');
  const { room, subject, id = '', whole } = review.material;
  const card = cardOf(app, review);
  const go = async () => {
    if (card) {
      app.overlays.closeReview(review);
      return answer(app, card, { choice });
    }
    const input = { room, subject, id, range: whole.range };
    const { summary } = await call(app, `Accepting ${id}`, 'acceptReviewed', input);
    app.overlays.closeReview(review);
    app.guard.awaitQuiet();
    app.status.say(summary);
  };
  const { length } = review.state.get().saved.comments;
  if (length === 0) return go();
  const verb = card ? 'Land' : 'Accept';
  const unsent = `${plural(length, 'comment')} will not be sent.`;
  return app.overlays.confirm(`${verb} ${id} as it is?`, unsent, `${verb} it`, go);
}

export function sendBack(app: Dashboard, review: Review): void {
  const { room, subject, id, whole, cardVersion } = review.material;
  const { length } = review.state.get().saved.comments;
  const send = async (summary: string) => {
    const input = { room, subject, id, summary, range: whole.range, ifMatch: cardVersion };
    const sent = await call(app, 'Sending the review', 'sendReview', input);
    if (sent.receipt_id) app.receipt.follow(sent.receipt_id, `Review of ${id ?? room}`);
    else app.status.say(sent.summary);
  };
  app.overlays.form({
    title: `Send ${id ?? 'the work'} back, in ${room}`,
    verb: length > 0 ? `send ${plural(length, 'comment')}` : 'send back',
    docked: true,
    fields: [
      {
        ...{ name: 'summary', label: '', rows: 2, required: length === 0 },
        hint: length > 0 ? 'Anything to add to your comments?' : 'What should change?',
      },
    ],
    async submit({ summary }) {
      if (cardVersion) holdAnswer(app, review, () => send(summary));
      else await send(summary);
      app.overlays.closeReview(review);
    },
  });
}

/** Sending a land card back answers it, so it can be undone like any answer. */
function holdAnswer(app: Dashboard, review: Review, send: () => Promise<void>): void {
  const { key, card } = cardOf(app, review) ?? refuse(`${whyNoVerdict(app, review)}`);
  const form = app.overlays.current.get() as Form;
  const keepText = () => app.overlays.keepDraft(form);
  app.outbox.hold({
    key,
    label: `${card.id} sent back`,
    onUndo: keepText,
    send: () =>
      send().catch((error) => {
        app.overlays.keepRefused(form);
        app.status.say(`Your review was not sent, and is kept. ${explain(error)}`, 'error');
      }),
  });
  app.nav.settleInbox();
  app.nav.pane.set('list');
}
