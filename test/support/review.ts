// The review screen's state and rows, in the test's own process.
import { readReview } from '../../src/actions/merging/read-review.ts';
import { markReview, sendReview } from '../../src/actions/merging/review-comments.ts';
import type { Context } from '../../src/change/context.ts';
import { diffLines } from '../../tui/review/paint.ts';
import { Review } from '../../tui/review/review.ts';
import { themeFor } from '../../tui/text/theme.ts';

export async function openReview(context: Context, room: string, id?: string, width = 100) {
  const material = await readReview(context, { room, id });
  const review = new Review(material, { width, height: 1000 });
  const address = { room, subject: material.subject };
  const lines = () => {
    review.update({ top: 0 });
    return diffLines(review, width, 1000, themeFor({}, 'dark'));
  };
  const rows = () =>
    lines().map((row) =>
      row
        .map(({ text }) => text)
        .join('')
        .trimEnd(),
    );
  const rowOf = (text: string) => rows().findIndex((row) => row.includes(text));

  /** Comments on the rows from the one that holds `first` to the one that holds `last`. */
  async function comment(text: string, first: string, last = first) {
    review.update({ anchor: rowOf(first), cursor: rowOf(last) });
    const comment = { ...review.commentAtCursor(), text };
    review.setComments((await markReview(context, { ...address, comment })).comments);
  }

  function send(summary?: string) {
    const { id, whole, cardVersion: ifMatch } = material;
    return sendReview(context, { ...address, id, range: whole.range, summary, ifMatch });
  }
  return { review, address, lines, rows, rowOf, comment, send, text: () => rows().join('\n') };
}
