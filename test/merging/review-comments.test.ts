import { join } from 'node:path';
import test from 'ava';
import { acceptReviewed, markReview } from '../../src/actions/merging/review-comments.ts';
import { withJobs } from '../support/jobs.ts';
import { openReview } from '../support/review.ts';
import { INT, openShop } from '../support/shop.ts';

const numbered = (changes: Record<number, string> = {}) =>
  Array.from({ length: 40 }, (_, index) => `${changes[index + 1] ?? `line ${index + 1}`}\n`).join(
    '',
  );
const changesIn = (rows: string[]) =>
  rows.flatMap((row) => /^ *\d+ ([-+] .*)/.exec(row)?.[1] ?? []);

test('comments and marks are kept, go back as one review, and only the rework shows after', async (t) => {
  const shop = await openShop(t, { files: { 'a.txt': numbered() } });
  const { box, context, commit } = shop;
  const work = { 2: 'two', 3: 'three' };
  const { worktree } = await shop.finish({ 'a.txt': numbered(work), 'b.txt': 'b\n' });
  const open = () => openReview(context, 'shop', 'T01');

  const first = await open();
  await t.throwsAsync(first.send(' '), { message: /review is empty/ });
  await first.comment('Why words?', '- line 3', '+ three');
  await first.comment('Keep this', '- line 2');
  await first.comment('Not needed', 'b.txt ─');
  await t.throwsAsync(first.comment('x'.repeat(32_000), '+ b'), { message: /holds 32000/ });
  for (const viewed of first.review.files) await markReview(context, { ...first.address, viewed });

  const second = await open();
  t.is(second.review.viewedCount, 2);
  t.regex(second.text(), /\+ three\n +┃ Your comment on lines 2-3\n +┃ Why words\?\n/);
  await second.send('Nearly there');
  t.is((await shop.fields('T01')).state, 'doing');
  const [message, ...others] = await shop.messagesTo('t01');
  t.deepEqual(others, []);
  t.regex(
    message,
    /3 comments\.\n\nNearly there\n\n1\. a\.txt:2-3\n {4}-line 3\n {4}\+two\n {4}\+three\nWhy words\?/,
  );
  t.regex(message, /2\. a\.txt:2 \(removed\)\n {4}-line 2\nKeep this\n\n3\. b\.txt\nNot needed/);

  // Meanwhile another item changes the same file, and the worker takes that in.
  await shop.finish({ 'a.txt': numbered({ 30: 'thirty' }), 'c.txt': 'c\n' });
  await shop.rooms('merge', 'shop', 'T02');
  const reworked = commit(worktree, { 'a.txt': numbered({ ...work, 3: 'drei' }) });
  for (const way of ['merge', 'rebase']) {
    box.git(worktree, 'reset', '--hard', reworked);
    box.git(worktree, way, INT);
    const { rows, text, review } = await open();
    t.deepEqual(changesIn(rows()), ['- three', '+ drei'], way);
    t.regex(text(), /Since your review: 1 file.*- three\n +┃ You said on lines 2-3\n/s);
    review.toggleRework();
    t.deepEqual(
      review.files.map((file) => review.isViewed(file)),
      [false, true],
    );
    t.notRegex(text(), /thirty|You said|Your comment/);
  }

  await shop.set('T01', { state: 'review' });
  const accept = ({ address, review }: typeof first) =>
    acceptReviewed(context, { ...address, id: 'T01', range: review.material.whole.range });
  await t.throwsAsync(accept(second), { message: /T01 has changed since you opened/ });
  await accept(await open());
  t.is((await shop.fields('T01')).state, 'done');
});

test('rework that settled a conflict says so, and a comment follows its line', async (t) => {
  const shop = await openShop(t, { files: { 'a.txt': numbered() } });
  const { worktree } = await shop.finish({ 'a.txt': numbered({ 2: 'mine', 20: 'far' }) });
  const first = await openReview(shop.context, 'shop', 'T01');
  await first.send('Again');
  await first.comment('Moves', '+ far');
  await first.comment('Stays behind', '+ mine');
  await shop.finish({ 'a.txt': numbered({ 2: 'theirs' }) });
  await shop.rooms('merge', 'shop', 'T02');
  shop.box.git(worktree, 'reset', '--hard', INT);
  shop.commit(worktree, { 'a.txt': numbered({ 2: 'both\nof them', 20: 'far' }) });

  const { text, review } = await openReview(shop.context, 'shop', 'T01');
  t.regex(text(), /! What you reviewed conflicted.*- theirs.*- mine.*\+ both/s);
  review.toggleRework();
  t.regex(
    text(),
    /Your comment on a\.txt:2\n +┃ mine\n +┃ Stays behind.*21 \+ far\n.*\n +┃ Moves/s,
  );
});

test("the review of a led room's land card goes to the lead, and carries on to the next card", async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'a.txt': 'one\n' });
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('land', 'shop');
  const first = await openReview(shop.context, 'shop', 'D01');
  await first.comment('Say two', '+ one');
  await first.send();
  t.regex((await shop.messagesTo('lead')).at(-1), /D01 answered b.*a\.txt:1\n {4}\+one\nSay two/s);
  await first.comment('Late', '+ one');
  await t.throwsAsync(first.send(), { message: /D01 is no longer open/ });

  shop.commit(shop.repo, { 'main.txt': 'moved on\n' });
  await shop.finish({ 'a.txt': 'two\n' });
  await shop.rooms('merge', 'shop', 'T02');
  await shop.rooms('land', 'shop');
  const { rows, text } = await openReview(shop.context, 'shop', 'D02');
  t.deepEqual(changesIn(rows()), ['- one', '+ two']);
  t.regex(text(), /Late/);

  await shop.rooms('answer', 'shop', 'D02', 'a');
  await shop.finish({ 'b.txt': 'new\n' });
  await shop.rooms('merge', 'shop', 'T03');
  const later = await openReview(shop.context, 'shop');
  t.notRegex(later.text(), /Since your review|You said/, 'what follows a landing is new work');
  t.deepEqual(changesIn(later.rows()), ['+ new']);
});

test("a job's item and land card are one review, which goes to its worker", async (t) => {
  const jobs = await withJobs(t);
  const { rooms, json, commit, handIn, advance, repo } = jobs;
  const { room } = await json("do 'Add a file'");
  const worktree = jobs.worktree(room);
  commit(worktree, 'a.txt', 'one\n');
  await handIn(room);
  await advance(room);
  const first = await openReview(jobs.contextOf(), room, 'T01');
  t.like(first.review.material, { id: 'D01' });
  await first.comment('Say two', '+ one');
  await first.send();
  t.regex(await rooms(`messages ${room}`), /T01 is back with you.*a\.txt:1.*\+one.*Say two/s);

  commit(repo, join('docs', 'main.txt'), 'moved on\n');
  commit(worktree, 'a.txt', 'two\n');
  const rework = async (id: string) =>
    changesIn((await openReview(jobs.contextOf(), room, id)).rows());
  t.deepEqual(await rework('T01'), ['- one', '+ two']);
  await handIn(room);
  await advance(room);
  t.deepEqual(await rework('D02'), ['- one', '+ two']);
});
