import { rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { replaceRecord } from '../../src/actions/rooms/edit.ts';
import { Mailbox } from '../../src/messages/mailbox.ts';
import { inProcess, withRoom, withSamples } from '../support/in-process.ts';

const PAST = 'due: 2020-01-01T00:00Z';

test('"none" in a field means that it is empty', async (t) => {
  const { rewrite, status } = await withSamples(t);
  const blanks = 'agent: none\nwaiting: N/A\nreviews: -\n';
  rewrite('search', 'T01', (text) => text.replace(/^agent:.*\n/m, blanks));
  t.like(await status('search'), { ready: ['T01'], held: [], warnings: [] });
});

test('headings and boxes pasted with no-break spaces are still structure', async (t) => {
  const { rewrite, json } = await withSamples(t);
  const pasted = (text) => text.replace(/^(?:##|-) .*/gm, (line) => line.replaceAll(' ', '\u00a0'));
  rewrite('export', 'T02', pasted);
  rewrite('export', 'D02', pasted);
  t.regex((await json('show export T02')).acceptance[0].text, /^Each\sorder/);
  t.like(await json('show export D02'), {
    sections: { 'Why it matters': 'Scripts will depend on the name.' },
  });
});

test('a repeated key and a missing state are reported', async (t) => {
  const { rewrite, status } = await withSamples(t);
  rewrite('search', 'T01', (text) => text.replace('state: todo', '  state: done\nlocks: [db]'));
  t.deepEqual((await status('search')).warnings, [
    'T01 gives locks twice, and only the last counts',
    'T01 has no state: line, so it is todo',
  ]);
});

for (const [was, typed] of [
  ['default: a', 'default: e'],
  ['door: two', 'door: One-way'],
]) {
  test(`a call with ${typed} waits for the owner, and holds its items`, async (t) => {
    const { rooms, rewrite, status } = await withSamples(t);
    await rooms('answer export D02 a)');
    await rooms('set export D03 blocks=T02');
    rewrite('export', 'D03', (text) => text.replace(was, typed).replace(/^due:.*/m, PAST));
    await rooms('sweep');
    const { cards, held, warnings } = await status('export');
    t.deepEqual({ cards, held }, { cards: ['D03', 'A01'], held: ['T02'] });
    t.regex(warnings.join(), /D03 waits for the owner/);
  });
}

test('no default applies while the brief cannot be read', async (t) => {
  const { rooms, rewrite, json } = await withSamples(t);
  rewrite('export', 'D03', (text) => text.replace(/^due:.*/m, PAST));
  rewrite('export', 'BRIEF', (text) => `${text}<<<<<<< ours\n`);
  await rooms('sweep');
  t.like(await json('show export D03'), { fields: { status: 'provisional' } });
});

test('show says so when no agent waits on a prompt', async (t) => {
  const { rooms } = await withRoom(t);
  await t.throwsAsync(rooms('show shop q1'), { message: /No agent in shop is waiting on Q01/ });
});

test('a near miss of a section, a kind or a door is refused', async (t) => {
  const { rooms, contextOf } = await withSamples(t);
  const edit = { room: 'export', id: 'T02', text: '- [ ] more', section: 'Accpetance' };
  await t.throwsAsync(replaceRecord(contextOf(), edit), { message: /Did you mean "Acceptance"/ });
  await t.notThrowsAsync(replaceRecord(contextOf(), { ...edit, section: 'Design notes' }));
  await t.throwsAsync(rooms('set export T02 kind=reserch'), { message: /"research"/ });
  await t.throwsAsync(rooms('set export D02 door=three'), { message: /one or two/ });
});

test('a new room keeps the PRD that was written ahead of it', async (t) => {
  const { box, rooms, read } = await inProcess(t);
  box.write(join(box.home, 'shop/PRD.md'), '## Purpose\nMine.\n');
  await rooms('new shop Shop --no-repo --feature');
  t.is(read('shop', 'PRD'), '## Purpose\nMine.\n');
});

test('the lead of a room that was deleted and made again hears its first message', async (t) => {
  const { box, home, rooms } = await withRoom(t);
  const mailbox = new Mailbox(home, 'shop', 'lead');
  await rooms('tell shop old');
  await mailbox.take();
  await mailbox.confirm();
  rmSync(join(box.home, 'shop'), { recursive: true });
  await rooms('new shop Shop --no-repo');
  await rooms('tell shop new');
  t.like(await mailbox.take(), { messages: [{ text: 'new' }] });
});
