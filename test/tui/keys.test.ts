import { readFileSync } from 'node:fs';
import test from 'ava';
import { keysPage } from '../../scripts/docs/keys.ts';
import { bindingsIn } from '../../tui/actions/table.ts';
import type { Entry } from '../../tui/entries/entry.ts';
import { AnswerGuard } from '../../tui/state/guard.ts';

test('docs/keys.md is what the action table gives; `npm run docs` rewrites it', (t) => {
  t.is(readFileSync('docs/keys.md', 'utf8'), keysPage());
});

test('the answer letters do nothing else among the panes', (t) => {
  const users = bindingsIn('panes').filter(({ keys }) => keys.some((key) => /^[a-e]$/.test(key)));
  t.deepEqual(
    users.map(({ label }) => label),
    ['Answer with that option'],
  );
});

test('after an answer, each key puts the next answer off until the keyboard is quiet', (t) => {
  let now = 0;
  const guard = new AnswerGuard(() => now);
  const mayAnswerAt = (time: number, key: string) => {
    now = time;
    guard.noteKey(key);
    return guard.refusal() === undefined;
  };
  t.true(mayAnswerAt(0, 'a'));
  guard.awaitQuiet();
  t.deepEqual(
    [660, 1300, 1900].map((time) => mayAnswerAt(time, `${time}`)),
    [false, false, false],
  );
  t.true(mayAnswerAt(2600, 'j'));
  t.true(mayAnswerAt(2650, 'b'), 'moving to a card and answering at once is deliberate');
});

test('only the version of a card that was painted counts as seen', (t) => {
  const card = (version: string) => ({ kind: 'card', key: 'shop/D01', card: { version } }) as Entry;
  const guard = new AnswerGuard();
  guard.show(card('one'));
  t.deepEqual([guard.isShown(card('one')), guard.isShown(card('two'))], [true, false]);
});
