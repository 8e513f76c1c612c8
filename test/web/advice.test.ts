import test from 'ava';
import { reasonsOf, withoutCommands } from '../../web/page/state/advice.ts';

test("the page drops advice to run a command, and keeps the cause and an agent's words", (t) => {
  const cases = {
    'D02 was withdrawn. See `rooms inbox`.': 'D02 was withdrawn.',
    'Not approved. See `rooms check`, then add --approve.': 'Not approved.',
    'Nothing was checked. To check it, run `rooms setup`, then `rooms land a`. It is small.':
      'Nothing was checked. It is small.',
    'It still fails on main: see `rooms messages a`.': 'It still fails on main.',
    'Nothing to land. Merge an item first: rooms merge a T01.':
      'Nothing to land. Merge an item first.',
    'Changes to a.js are in the way. Commit them or run `git stash -u`, then try again.':
      'Changes to a.js are in the way.',
    'The gate `git diff --check` failed.': 'The gate `git diff --check` failed.',
    'Unverified: whether `rooms up` works': 'Unverified: whether `rooms up` works',
    '> Say what `rooms up` does.': '> Say what `rooms up` does.',
    '"Fix `rooms up`" has landed. See `rooms inbox`.': '"Fix `rooms up`" has landed.',
  };
  for (const [text, shown] of Object.entries(cases)) t.is(withoutCommands(text), shown);
});

test("a worker's need is shown whole, though rooms raised its card", (t) => {
  const need = 'Run `git lfs pull` for me.\n\nThe bug: rooms are booked twice.';
  const why = `${need}\n\nYour answer goes to its worker. To give up, run \`rooms drop a T01\`.`;
  t.is(
    reasonsOf({ kind: 'ask', source: 'T01', why } as never),
    `${need}\n\nYour answer goes to its worker.`,
  );
});
