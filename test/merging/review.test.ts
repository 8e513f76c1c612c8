import { join } from 'node:path';
import test from 'ava';
import { showChanges } from '../../src/actions/merging/diff.ts';
import { reviewItem } from '../../src/actions/merging/review.ts';
import { diffReply } from '../../web/api/replies.ts';
import { openReview } from '../support/review.ts';
import { openShop } from '../support/shop.ts';

test('diff shows only what the item changed, before and after its merge and its pruning', async (t) => {
  const shop = await openShop(t);
  const { box } = shop;
  const { worktree } = await shop.finish({ 'a é.txt': 'one\n\x1b]0;title\x07two\n' });
  await shop.finish({ 'b.txt': 'b' });
  await shop.rooms('merge', 'shop', 'T02');
  box.write(join(worktree, 'draft'), '');
  const { stdout, stderr } = await box.run(['diff', 'shop', 'T01']);
  t.regex(
    stdout,
    /^T01 against rooms\/shop\/int: 1 file, \+2 −0\n.*b\/a é.txt.*\+one\n\+.*two\n$/s,
  );
  t.regex(stderr, /Not committed.*draft/);

  await shop.rooms('prune', 'shop', '--yes');
  t.like(await shop.json('diff', 'shop', 'T02'), { files: [{ path: 'b.txt', added: 1 }] });
  t.regex(await shop.rooms('diff', 'shop', '--stat'), /shop against main: 1 file.*\n.*b.txt/);
});

test('controls and bidi marks are spelled out wherever a diff is shown', async (t) => {
  const shop = await openShop(t);
  await shop.finish({ 'a\u202e\n.txt': 'a\x1b]0;b\nc\u2066d\re\x9b\u200f\tf\r\n' });
  const changes = await showChanges(shop.context, { room: 'shop', id: 'T01' });
  const views = [
    await shop.rooms('diff', 'shop', 'T01'),
    await shop.rooms('diff', 'shop', 'T01', '--json'),
    (await openReview(shop.context, 'shop', 'T01')).text(),
    JSON.stringify(diffReply(changes)),
  ];
  for (const view of views) {
    t.regex(view, /a‹U\+001B›\]0;b.*c‹U\+2066›d‹U\+000D›e‹U\+009B›‹U\+200F›(\t|\\t| +)f/s);
    t.notRegex(view, /\p{Bidi_Control}|U\+000D›$/mu);
  }
  t.like(changes.files, [{ path: 'a‹U+202E›‹U+000A›.txt' }]);
});

test('the list of files gives both names of a renamed one', async (t) => {
  const shop = await openShop(t);
  const { worktree } = await shop.finish({ 'z.txt': 'z' });
  shop.box.git(worktree, 'mv', 'README.md', '说明.md');
  shop.box.git(worktree, 'commit', '-m', 'Rename');
  t.regex(await shop.rooms('diff', 'shop', 'T01', '--stat'), /z.txt\n.*README.md → 说明.md\n$/);
});

test('a review sends an item back to its worker or accepts it, and not by that worker', async (t) => {
  const shop = await openShop(t);
  const { box, context } = shop;
  await shop.finish({ 'a.txt': 'a' });
  t.is((await box.run(['review', 'shop', 'T01'])).code, 2);
  const actor = { kind: 'member', room: 'shop', member: 't01', role: 'worker' } as const;
  const ownReview = reviewItem({ ...context, actor }, { room: 'shop', id: 'T01', accept: true });
  await t.throwsAsync(ownReview, { message: /its own item/ });

  await shop.rooms('review', 'shop', 'T01', '--changes', 'Handle an empty file\n## Result');
  t.is((await shop.fields('T01')).state, 'doing');
  t.regex((await shop.messagesTo('t01')).join(), /Handle an empty file/);
  t.regex((await box.run(['review', 'shop', 'T01', '--accept'])).stderr, /is doing, not in review/);
  await shop.set('T01', { state: 'review' });
  await shop.rooms('review', 'shop', 'T01', '--accept');
  t.is((await shop.fields('T01')).state, 'done');
});
