// Facts in the log are typed fields, whether or not the line was written with them.
import test from 'ava';
import { appendMessages, recentMessages } from '../../src/messages/log.ts';
import type { Draft } from '../../src/messages/message.ts';
import { withRoom } from '../support/in-process.ts';

test("an answer of several lines is logged with its card's title and its choice", async (t) => {
  const { home, rooms, json } = await withRoom(t);
  await rooms("ask shop 'Which port?' --text");
  await rooms('answer shop A01 note --note', '8080\nCard: a graphics card');
  t.like(recentMessages(home, 'shop', 1), [{ card: { title: 'Which port?', choice: 'note' } }]);
  t.like(await json('show shop A01'), { answer: { by_hand: false } });
  t.regex(await rooms('digest --since 1h'), /A01 answered: 8080 \(Which port\?\)/);
});

const UNTYPED: [event: Draft['event'], text: string, expected: Partial<Draft>][] = [
  ['answered', 'D01 answered a) Yes\nCard: Go on?', { card: { title: 'Go on?', choice: 'a' } }],
  ['answered', 'D01 answered: a) no\nCard: Go on?', { card: { title: 'Go on?', choice: 'note' } }],
  [
    'defaulted',
    'D01 went ahead with its default: b) No\nCard: Go on?',
    { card: { title: 'Go on?' } },
  ],
  [
    'returned',
    'T01 is back with you: It did not merge into x. It conflicts.\n\nRebase.',
    { sent_back: { cause: 'merge', reason: 'It did not merge into x. It conflicts.' } },
  ],
  [
    'returned',
    'T01 is back with you: Add a test.\n\nThen report.',
    { sent_back: { cause: 'review', reason: 'Add a test.' } },
  ],
  ['returned', 'T01 was sent back: It did not merge into x.', { sent_back: undefined }],
  [undefined, 'D01 answered a) Yes\nCard: Go on?', { card: undefined }],
];

test('lines that version 0.1.0 wrote are read with the same fields', async (t) => {
  const { home } = await withRoom(t);
  for (const [event, text, expected] of UNTYPED) {
    const draft = { from: 'owner', to: 'lead', kind: 'decision', event, text } as const;
    appendMessages(home, 'shop', [draft], new Date());
    t.like(recentMessages(home, 'shop', 1)[0], { text, ...expected });
  }
});
