// What the owner types reaches its reader whole, or comes back to them.
import test from 'ava';
import { wordsOf } from '../../tui/actions/hand-over.ts';
import type { Form } from '../../tui/overlays/form.ts';
import { Overlays } from '../../tui/overlays/overlays.ts';

function sent(overlays: Overlays, title: string, text: string): Form {
  const fields = [
    { name: 'text', label: '', rows: 2 },
    { name: 'repo', label: '', initial: '~/shop' },
  ];
  overlays.form({ title, verb: 'send', fields, submit() {} });
  const form = overlays.current.get() as Form;
  form.insert(text);
  overlays.finish(form);
  return form;
}

test('a job that did not start and a refused note are undelivered until sent again', (t) => {
  const overlays = new Overlays();
  const undelivered = () => overlays.undelivered.map(({ words }) => words);
  overlays.keepUnsent(sent(overlays, 'New job', 'Cart crashes\n  at total'));
  overlays.keepRefused(sent(overlays, 'Answer D01', 'In cents'));
  t.deepEqual(undelivered(), ['Cart crashes\n  at total', 'In cents']);

  t.is(sent(overlays, 'Answer D01', ', please').words, 'In cents, please');
  t.deepEqual(undelivered(), ['Cart crashes\n  at total']);
});

test("the palette's commands keep apostrophes", (t) => {
  t.deepEqual(wordsOf("don't undo what's there"), ["don't", 'undo', "what's", 'there']);
  t.deepEqual(wordsOf(`'it's done' "a 'b'" --note='c d'`), ["it's done", "a 'b'", '--note=c d']);
});
