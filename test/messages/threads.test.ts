import test from 'ava';
import type { Message } from '../../src/messages/message.ts';
import { threadsOf } from '../../src/messages/threads.ts';

function idsByThread(...drafts: Partial<Message>[]) {
  const usual = { at: '', from: 'lead', to: 'all', kind: 'status', text: '' } as const;
  const messages = drafts.map((draft, index) => ({ ...usual, id: index + 1, ...draft }));
  return threadsOf(messages).map(({ message, replies }) =>
    [message, ...replies].map(({ id }) => id),
  );
}

test('replies gather under the first message, and bring their thread to the end', (t) => {
  t.deepEqual(idsByThread({}, { kind: 'join' }, { re: 1 }, { re: 3 }, {}), [[2], [1, 3, 4], [5]]);
});

test('a reply to something older begins a thread', (t) => {
  t.deepEqual(idsByThread({ re: 99 }, { re: 1 }), [[1, 2]]);
});

test('the answer to a card follows the card', (t) => {
  const asked = { kind: 'question', about: 'D01' } as const;
  const threads = idsByThread(asked, { kind: 'answer' }, { kind: 'decision', about: 'D01' });
  t.deepEqual(threads, [[2], [1, 3]]);
});
