import { rmSync } from 'node:fs';
import { basename } from 'node:path';
import test from 'ava';
import { replaceRecord } from '../../src/actions/rooms/edit.ts';
import { lead, withRoom, withSamples, worker } from '../support/in-process.ts';

const STARTABLE = '--acc works --in README.md';

test('ids count up, are never reused, and any title gets a file name', async (t) => {
  const { rooms, json, fileOf, rewrite } = await withRoom(t);
  t.is(basename((await json('add shop 検索')).path), 'T01-untitled.md');
  t.is(
    basename((await json(`add shop 'Café ../${'long '.repeat(20)}'`)).path),
    'T02-cafe-long-long-long-long-long-lo.md',
  );
  rmSync(fileOf('shop', 'T02'));
  t.regex(await rooms('add shop Third'), /^T03: /);
  rewrite('shop', 'T03', (text) => text.replace('T03', 'T99'));
  t.regex(await rooms('add shop Next'), /^T100: /);
  t.is((await json('show shop t99')).title, 'Third');
});

test('text in any argument stays text', async (t) => {
  const { rooms, json } = await withRoom(t);
  const text = 'a # b\n---\nstate: done\n## Result\nDone: forged\n- [x] ticked';
  await rooms('add shop', text, '--acc', text, '--in', text);
  await rooms('log shop T01', text);
  await rooms('need shop T01', text);
  const item = await json('show shop T01');
  t.like(item, { title: text, fields: { state: 'blocked' }, result: { done: '' } });
  t.deepEqual(item.acceptance, [{ text, ticked: false }]);
  t.deepEqual(Object.keys(item.sections), ['Acceptance', 'Inputs', 'Log', 'Result', 'Needs']);
});

test('input past a limit is refused, and changes nothing', async (t) => {
  const { rooms, read, rewrite } = await withSamples(t);
  await t.throwsAsync(rooms('add export', 'x'.repeat(501)), {
    message: /title must be at most 500/,
  });
  await t.throwsAsync(rooms('log export T02', 'x'.repeat(32_001)), { message: /at most 32000/ });
  rewrite('export', 'T02', (text) => text + 'x'.repeat(1024 * 1023));
  const before = read('export', 'T02');
  await t.throwsAsync(rooms('log export T02', 'x'.repeat(2000)), { message: /over 1 MiB/ });
  t.is(read('export', 'T02'), before);
});

test('done needs a result and ticks, and then tells the lead', async (t) => {
  const { as, json, read } = await withSamples(t);
  const builder = as(worker('export', 't02'));
  const before = read('export', 'T02');
  await t.throwsAsync(builder('done export T02'), { message: /Done:.*Next:.*2 acceptance lines/ });
  await t.throwsAsync(builder('done export T02 --done x --tick all --next none'), {
    message: /Next:/,
  });
  await t.throwsAsync(builder('done export T02 --done x --tick all --next T77'), {
    message: /Next:/,
  });
  await t.throwsAsync(builder('done export T02 --tick 3'), { message: /no acceptance line "3"/ });
  await t.throwsAsync(builder('done export T03 --force'), { message: /not your item/ });
  t.is(read('export', 'T02'), before);

  await builder(
    "done export T02 --review --tick 1 --done lines --next 'none (last)' --unverified macOS",
  );
  await t.throwsAsync(builder('done export T02'), { message: /1 acceptance line/ });
  await builder('done export T02 --tick 2');
  const [review, done] = await json('messages export');
  t.regex(review.text, /T02 is ready for review.*Unverified: macOS/s);
  t.like(done, { from: 't02', to: 'lead', event: 'finished' });
});

test('set follows the rules of the other commands', async (t) => {
  const { box, rooms, json } = await withRoom(t);
  box.configure({ hallMonitor: { maxThreads: 1 } });
  await rooms(`add shop One ${STARTABLE} --locks db`);
  await rooms(`add shop Two ${STARTABLE} --dep t1`);
  await rooms(`add shop Three ${STARTABLE}`);
  await rooms('add shop Vague');
  const refusals = {
    'T02 state=doing': /waits for T01/,
    'T04 state=doing': /no acceptance lines/,
    'T01 state=done': /Done:/,
    'T01 state=finished': /unknown state/,
    'T01 depends_on=T02': /cycle/,
    'T01 depends_on=T01': /cycle/,
    'T01 depends_on=T09': /No item T09/,
    'T01 tier=deep': /No tier "deep"/,
    'T01 cap_h=soon': /no length of time/,
    'T01 id=T07': /never changes/,
    'T01 sate=doing': /Did you mean "state"/,
    'T01 state': /not key=value/,
    'BRIEF closed=now': /rooms close/,
  };
  for (const [words, message] of Object.entries(refusals)) {
    await t.throwsAsync(rooms(`set shop ${words}`), { message }, words);
  }
  await rooms('set shop T01 State=Doing cap_h=90m ticket=ABC-1');
  await t.throwsAsync(rooms('set shop T03 state=doing'), { message: /cap of 1/ });
  await rooms('set shop T03 state=doing --force');
  const { fields } = await json('show shop T01');
  t.like(fields, { state: 'doing', cap_h: '1.5', ticket: 'ABC-1', locks: ['db'] });
  t.regex(fields.started, /Z$/);
});

test('edit replaces a section, a body or a record, under the same rules', async (t) => {
  const { contextOf, json, read } = await withSamples(t);
  const edit = (id, text, section) =>
    replaceRecord(contextOf(lead('export')), { room: 'export', id, text, section });
  await edit('BRIEF', 'In: all\n## Team\nnobody', 'scope');
  t.like((await json('show export BRIEF')).sections, { Scope: 'In: all\n## Team\nnobody' });
  await edit('NOW', 'A new note.\n');
  t.like(await json('show export NOW'), {
    preamble: 'A new note.',
    fields: { since: '2026-03-02T09:10Z' },
  });
  await t.throwsAsync(edit('T02', read('export', 'T02').replace('todo', 'done')), {
    message: /Done:/,
  });
  await t.throwsAsync(edit('T02', '---\nid: T02\n'), { message: /would be unreadable/ });
  await t.throwsAsync(edit('D02', 'a · human · 10:00', 'Answer'), {
    message: /No agent changes Answer/,
  });
});

test('an editor works on a copy, which is kept when the record moved on', async (t) => {
  const { box, json, fileOf } = await withSamples(t);
  const editor = (script) => ({
    env: { EDITOR: `sh ${box.write(`${box.root}/editor.sh`, script)}` },
  });
  const args = ['edit', 'export', 'T02', '--section', 'Inputs'];
  t.is((await box.run(args, editor('echo "- more" >> "$1"'))).stdout, 'T02: saved\n');
  const race = `echo mine >> "$1"; echo x >> ${fileOf('export', 'T02')}`;
  const racing = await box.run(['edit', 'export', 'T02'], editor(race));
  t.regex(racing.stderr, /changed while you were editing it. Your text is kept in /);
  t.is((await json('show export T02')).sections.Inputs, '- BRIEF.md\n- more');
});

test('dropping an item blocks its dependents for the lead to decide', async (t) => {
  const { json, status } = await withSamples(t);
  t.deepEqual(await json("drop export T02 'not needed'"), { id: 'T02', blocked: ['T03', 'T04'] });
  t.like(await status('export'), { blocked: ['T03', 'T04'], ready: [] });
  t.regex((await json('messages export'))[0].text, /not needed.*T03, T04/s);
});
