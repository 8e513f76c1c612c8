import test from 'ava';
import { chatAnswers, looksLikeAnswer } from '../../src/sessions/chat-answer.ts';

const spelled = (prompt: string) =>
  chatAnswers(prompt).map(({ id, key, note }) => [id, key, note].filter(Boolean).join(' '));

test('an answer starts the prompt, and what follows is its note', (t) => {
  t.deepEqual(spelled('D05 b'), ['D05 b']);
  t.deepEqual(spelled('d5: B.'), ['D5 b']);
  t.deepEqual(spelled('D05 b after the release'), ['D05 b after the release']);
  t.deepEqual(spelled('D05 a, and P01 is wrong'), ['D05 a and P01 is wrong']);
  t.deepEqual(spelled('D05 a D06 c\nP01 b - not nightly'), ['D05 a', 'D06 c', 'P01 b not nightly']);
});

test('talk about a card answers nothing', (t) => {
  const prompts = [
    'D05',
    'D05 b?',
    'D05 b or c?',
    'D05 bothers me',
    'D05 a bit unclear',
    'Is D05 b right',
    'T05 b',
    'Q01 a',
    '<task-notification>D05 b',
  ];
  for (const prompt of prompts) t.deepEqual(spelled(prompt), [], prompt);
});

test('whatever could be taken for an answer is recognised, space before it or not', (t) => {
  t.true(['D05 b', '\n D05 a bit', 'p1=a'].every(looksLikeAnswer));
  t.false(looksLikeAnswer('Please look at D05 b'));
});
