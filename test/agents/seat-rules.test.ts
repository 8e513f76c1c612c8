import test from 'ava';
import type { Message } from '../../src/messages/message.ts';
import { countTurns, isSilence, NO_TURNS, repliesFor, type Turn } from '../../src/seats/rules.ts';

function message(id: number, from: string, to: string, more: Partial<Message> = {}): Message {
  return { id, at: '', from, to, kind: 'status', text: 'Hello', ...more };
}

function routes(turn: Partial<Turn>) {
  const usual = {
    seat: 'fixer',
    next: 'sender',
    text: 'Done.',
    heard: [],
    posted: [],
    isOpening: false,
  };
  return repliesFor({ ...usual, members: ['fixer', 'critic', 't01'], ...turn }).map(
    ({ to, kind, re, quiet }) =>
      [to, kind, re && `#${re}`, quiet && 'quiet'].filter(Boolean).join(' '),
  );
}

const fromOwner = message(1, 'owner', 'fixer');

const CASES: [title: string, turn: Partial<Turn>, expected: string[]][] = [
  ['goes to the sender', { heard: [fromOwner] }, ['owner answer #1']],
  ['goes to `next`', { heard: [fromOwner], next: 'critic' }, ['critic status #1']],
  [
    'goes once to each who wrote',
    { heard: [fromOwner, message(2, 't01', 'all'), message(3, 'owner', 'fixer')] },
    ['owner answer #3', 't01 answer #2'],
  ],
  [
    'prefers who addressed it',
    { heard: [fromOwner, message(2, 't01', 'lead')] },
    ['owner answer #1'],
  ],
  [
    'to what it overheard goes to the speaker',
    { heard: [message(2, 't01', 'lead')] },
    ['t01 answer #2'],
  ],
  ['to rooms goes to the lead', { heard: [message(1, 'rooms', 'all')] }, ['lead status #1']],
  [
    'to one who has left is only logged',
    { heard: [message(1, 'gone', 'fixer')] },
    ['all status #1 quiet'],
  ],
  ['of NOOP goes nowhere', { heard: [fromOwner], text: 'NOOP' }, []],
  ['to a typed prompt goes nowhere', { next: 'critic' }, []],
  ['to a kickoff opens the talk', { next: 'all', isOpening: true }, ['all status']],
  ['to a kickoff has no sender', { isOpening: true }, []],
  [
    'is not sent twice',
    { heard: [fromOwner], posted: [message(2, 'fixer', 'owner', { re: 1 })] },
    [],
  ],
  [
    'follows a mere progress note',
    { heard: [fromOwner], posted: [message(2, 'fixer', 'owner')] },
    ['owner answer #1'],
  ],
];

for (const [title, turn, expected] of CASES) {
  test(`a reply ${title}`, (t) => t.deepEqual(routes(turn), expected));
}

test('silence is NOOP alone, however it is dressed', (t) => {
  t.true(['', 'NOOP', ' noop.\n', '**NOOP**', '`NOOP`'].every(isSilence));
  t.false(['NOOP is wrong here', 'That is a noop', 'No'].some(isSilence));
});

test("only seats' messages count, and only since the owner or the lead spoke", (t) => {
  const count = (...messages: Message[]) =>
    countTurns({ ...NO_TURNS, card: 'D01' }, messages, ['a', 'b']).turns;
  const talk = [message(1, 'a', 'b'), message(2, 't01', 'lead'), message(3, 'b', 'a')];
  const onCard = (more: Partial<Message>) => message(4, 'owner', 'lead', { about: 'D01', ...more });
  t.is(count(...talk), 2);
  t.is(count(...talk, message(4, 'lead', 'all'), message(5, 'a', 'b')), 1);
  t.is(count(...talk, message(4, 'lead', 'owner', { quiet: true })), 2);
  t.is(count(...talk, onCard({ text: 'D01 answered a) is what I might say' })), 2);
  t.is(count(...talk, onCard({ event: 'answered', card: { choice: 'b' } })), 2);
  t.is(count(...talk, onCard({ event: 'answered', card: { choice: 'a' } })), 0);
});
