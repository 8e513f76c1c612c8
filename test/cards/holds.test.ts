// What held work for the owner goes on holding it, whatever becomes of its file.
import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { DAY, HOUR } from '../../src/base/time.ts';
import { applyDefault } from '../../src/cards/defaults.ts';
import { SWEEP } from '../../src/change/actor.ts';
import { MAX_RECORD_BYTES } from '../../src/record/layout.ts';
import { withOpenDependents } from '../../src/room/graph.ts';
import { loadRoom } from '../../src/room/load.ts';
import { RoomCache } from '../../src/snapshot/room-cache.ts';
import { readRoomView } from '../../src/snapshot/snapshot.ts';
import { defaultsDuty } from '../../src/sweep/defaults.ts';
import { handEditsDuty } from '../../src/sweep/hand-edits.ts';
import { inProcess, lead, withRoom, withSamples } from '../support/in-process.ts';
import { withoutSocket } from '../support/page.ts';
import { INT, openShop } from '../support/shop.ts';

const PAST = 'due: 2020-01-01T00:00Z';
const ADD = 'add shop Build --acc Works --in README.md';

/** A room in which the hard-to-undo card D01 holds T01. */
async function withHold(t: ExecutionContext, flags = '') {
  const world = await withRoom(t, flags);
  await world.rooms(ADD);
  if (!flags) await world.rooms('ask shop Drop? -o Yes -o No --door one --blocks T01');
  const edit = (id: string, ...pairs: [string | RegExp, string][]) =>
    world.rewrite('shop', id, (text) => pairs.reduce((it, [a, b]) => it.replace(a, b), text));
  const told = async (whom: string): Promise<string[]> =>
    (await world.json('messages shop'))
      .filter(({ to, event }) => to === whom && event !== 'asked')
      .map(({ text }) => text);
  const sweep = async (duty = handEditsDuty()) => {
    const view = await readRoomView(world.home, 'shop');
    await duty.run({ context: world.contextOf(SWEEP), view, byHand: true, wokeUp: true });
  };
  return { ...world, edit, told, sweep, asLead: world.as(lead('shop')) };
}

type World = Awaited<ReturnType<typeof withHold>>;

const conflictedCopy = ({ fileOf }: World) =>
  copyFileSync(
    fileOf('shop', 'D01'),
    fileOf('shop', 'D01').replace('.md', ' (conflicted copy).md'),
  );
const answerInFile = ({ edit }: World) =>
  edit('D01', ['status: open', 'status: final'], [/$/, 'b · human · 10:00\n']);

const DAMAGE: Record<string, (world: World) => void> = {
  'gets a typo': ({ edit }) => edit('D01', ['status: open', 'status: opne']),
  'is emptied': ({ edit }) => edit('D01', [/.*/s, '']),
  'gets another id': ({ edit }) => edit('D01', ['id: D01', 'id: D10']),
  'gets a conflicted copy': conflictedCopy,
  'is deleted': ({ fileOf }) => rmSync(fileOf('shop', 'D01')),
  'is deleted with the state folder': ({ fileOf, home }) => {
    for (const path of [fileOf('shop', 'D01'), home.state]) rmSync(path, { recursive: true });
  },
  'is superseded': ({ edit }) => edit('D01', ['status: open', 'status: superseded']),
  'goes to the lead': ({ edit }) => edit('D01', ['decider: human', 'decider: lead']),
  'loses its blocks': ({ edit }) => edit('D01', [/^blocks:.*\n/m, '']),
  'gets a question': ({ edit }) =>
    edit('D01', [/$/, '\n## Questions\n- Q · owner · 10:00: Why?\n']),
  'gets a past default': ({ edit }) =>
    edit(
      'D01',
      ['door: one', 'door: two'],
      ['status: open', 'status: provisional'],
      ['default:', 'default: a'],
      ['due:', PAST],
    ),
  'is answered': answerInFile,
};

for (const [what, damage] of Object.entries(DAMAGE)) {
  test(`a card that ${what} holds on, until one key restores it`, async (t) => {
    const world = await withHold(t);
    const { rooms, json, status, asLead, contextOf } = world;
    damage(world);
    await applyDefault(contextOf(SWEEP), 'shop', 'D01');
    const holding = { status: 'needs_you', cards: ['D01'], held: ['T01'], going_ahead: [] };
    t.like(await status('shop'), holding);
    const [row] = await json('inbox');
    t.like(row, {
      label: 'edited by hand',
      owner_only: true,
      holds: ['T01'],
      options: [{ key: 'r' }],
    });
    await t.throwsAsync(asLead('set shop T01 state=doing'), { message: /held by D01/ });
    await t.throwsAsync(asLead('answer shop D01 y --quote Fine'), { message: /Only the owner/ });
    await t.throwsAsync(asLead('withdraw shop D01 gone'), { message: /The owner settles/ });

    await rooms('answer shop D01 r');
    t.like(await status('shop'), { ...holding, warnings: [] });
    t.like(await json('inbox'), [{ title: 'Drop?', hard_to_undo: true, edited: undefined }]);
  });
}

for (const what of ['gets a typo', 'is deleted', 'loses its blocks', 'is answered']) {
  test(`a card that ${what} lets go when the owner confirms that`, async (t) => {
    const world = await withHold(t);
    DAMAGE[what]?.(world);
    const cache = new RoomCache(world.home);
    await cache.reread('');
    t.is(cache.rooms()[0]?.edited.length, 1);
    await world.rooms('answer shop D01 y');
    await cache.reread('shop');
    t.deepEqual(cache.rooms()[0]?.edited, []);
    t.like(await world.status('shop'), { ready: ['T01'], held: [], warnings: [] });
    t.regex((await world.told('lead')).join(), /^D01 (answered b\) No|.*owner confirmed)/);
  });
}

test('restoring loses no text', async (t) => {
  const { box, rooms, edit, read } = await withHold(t);
  edit('D01', ['status: open', 'status: superseded'], [/$/, '\n## Mine\nKeep this.\n']);
  await rooms('answer shop D01 r');
  t.regex(read('shop', 'D01'), /status: open.*Keep this/s);
  edit('D01', ['status: open', 'status: opne'], [/$/, 'And this.\n']);
  await rooms('answer shop D01 r');
  const notes = join(box.home, 'shop/notes');
  const [note = ''] = readdirSync(notes).filter((name) => name.startsWith('D01'));
  t.regex(readFileSync(join(notes, note), 'utf8'), /opne.*And this/s);
});

test('a card that went with the state folder comes back with its edits by hand', async (t) => {
  const world = await withHold(t);
  const { rooms, edit, read, status } = world;
  await rooms(ADD);
  edit('D01', ['blocks: [T01]', 'blocks: [T01, T02]'], [/$/, '\n## Mine\nKeep this.\n']);
  t.like(await status('shop'), { held: ['T01', 'T02'] });
  DAMAGE['is deleted with the state folder']?.(world);
  t.like(await status('shop'), { held: ['T01', 'T02'] });
  await rooms('answer shop D01 r');
  t.regex(read('shop', 'D01'), /blocks: \[T01, T02\].*Keep this/s);
});

test('a card that no command wrote outlasts the state folder once it has been swept', async (t) => {
  const world = await withHold(t);
  const { box, home, status, sweep } = world;
  const backup = join(box.home, 'shop/.held.json');
  for (const path of [backup, home.state]) rmSync(path, { recursive: true });
  await status('shop');
  t.false(existsSync(backup), 'reading adds no file to a room');
  await sweep();
  DAMAGE['is deleted with the state folder']?.(world);
  t.like(await status('shop'), { cards: ['D01'], held: ['T01'] });
});

test('harmless edits, a new due time and cards that were never seen open are taken as they are', async (t) => {
  const { rooms, json, rewrite, fileOf, status } = await withSamples(t);
  rewrite('export', 'D02', (text) => text.replace('status: open', 'status: superseded'));
  t.false((await status('export')).cards.includes('D02'));
  await rooms('ask export Drop? --premise --blocks T02');
  const { cards } = await status('export');
  rewrite(
    'export',
    cards.find((id) => id.startsWith('P')),
    (text) => `\ufeff${text.replace('?', ' now?')}`.replaceAll('\n', '\r\n'),
  );
  rewrite('export', 'D03', (text) => text.replace(/^due:.*/m, PAST));
  t.deepEqual(
    (await json('inbox')).filter(({ edited }) => edited),
    [],
  );
  // No command wrote this one: it was only listed.
  rmSync(fileOf('export', 'D03'));
  t.like(
    (await json('inbox')).filter(({ edited }) => edited),
    [{ id: 'D03', edited: 'deleted' }],
  );
});

test('a card that was never seen whole holds what can be made out', async (t) => {
  const { box, rooms, status } = await withRoom(t);
  await rooms(ADD);
  const write = (id: string, fields: string) =>
    box.write(join(box.home, `shop/decisions/${id}-x.md`), `---\n${fields}\nblocks: [T01]\n`);
  write('D01', 'status: final');
  t.like(await status('shop'), { cards: [], held: [] });
  write('D02', 'status: open');
  t.like(await status('shop'), { cards: ['D02'], held: ['T01'] });
});

test('a PRD that is deleted or marked agreed keeps the build locked', async (t) => {
  const { rooms, asLead, edit, fileOf, json, status } = await withHold(t, '--feature');
  edit('PRD', ['Lead:', 'Lead: lead, today']);
  await asLead('prd shop review');
  rmSync(fileOf('shop', 'PRD'));
  t.like(await status('shop'), { ready: [], cards: ['D01', 'PRD'] });
  await rooms('answer shop PRD r');
  edit('PRD', ['status: review', 'status: agreed']);
  await t.throwsAsync(asLead('spawn shop T01 --force'), { message: /before the PRD is agreed/ });
  await rooms('answer shop PRD y');
  t.like(await status('shop'), { ready: ['T01'], held: [], cards: [], warnings: [] });

  await asLead('rf shop new More --touches FR1');
  edit('RF01', ['status: draft', 'status: agreed']);
  t.notRegex(await rooms('brief shop'), /RF01/);
  await rooms('answer shop RF01 r');
  await asLead('rf shop RF01 review --quote Fine');
  const { fields, sections } = await json('show shop RF01');
  for (const text of [fields.agreed, sections['Sign-off']]) t.regex(text, /relayed by the lead/);
});

test('a browser that is not signed in settles no edit', async (t) => {
  const { home, edit, status } = await withHold(t, '--feature');
  edit('PRD', ['status: draft', 'status: agreed']);
  const app = await withoutSocket(t, home);
  const reply = await app.post('/api/cards/shop/PRD/answer', { choice: 'y' });
  t.is(reply.status, 403);
  t.like(await status('shop'), { ready: [], cards: ['PRD'] });
});

test('a pause and a spent budget outlast an edit to the brief', async (t) => {
  const { rooms, edit, json, status } = await withHold(t);
  await rooms('pause shop');
  edit('BRIEF', [/^paused:.*/m, 'paused:']);
  await t.throwsAsync(rooms('spawn shop T01'), { message: /is paused/ });
  await rooms('answer shop BRIEF y');
  await rooms('set shop BRIEF budget_usd=0');
  await rooms('sweep');
  edit('BRIEF', ['budget_usd: 0', 'budget_usd: 99']);
  t.like(await json('show shop BRIEF'), {
    edited: 'changed',
    fields: { budget_usd: '0', paused: '' },
  });
  t.deepEqual((await status('shop')).cards.sort(), ['BRIEF', 'D01', 'D02']);
});

test('the owner is told when the lead forces a start or ends their pause', async (t) => {
  const { rooms, asLead, json, told } = await withHold(t);
  await asLead('pause shop');
  await asLead('resume shop');
  t.deepEqual(await told('owner'), []);
  await rooms('pause shop');
  await asLead('resume shop');
  // With no repo the launch fails, which is after the owner is told.
  await asLead('spawn shop T01 --force --repo /nowhere').catch(() => {});
  await asLead('set shop T01 state=doing --force');
  const forced = 'The lead forced T01 to start, though D01 waits for your answer.';
  const [resumed, ...starts] = await told('owner');
  t.is(resumed, 'The lead resumed shop, which you had paused.');
  t.deepEqual(starts, Array(2).fill(`${forced}\nCard: Drop?`));
  t.like(await json('inbox'), [{ urgent: forced }]);
  for (const command of ['inbox', 'digest']) t.regex(await rooms(command), /which you had paused/);
});

test('an edit by hand that unblocks work wakes the lead once, and a command does not', async (t) => {
  const { rooms, edit, sweep, told } = await withHold(t);
  const after = async (step: () => unknown) => {
    const earlier = (await told('lead')).length;
    await step();
    await sweep();
    await sweep();
    return (await told('lead')).slice(earlier).join('|');
  };
  await sweep();
  t.is(await after(() => rooms(ADD)), '');
  t.is(await after(() => edit('T02', ['state: ', 'state: x'])), '');
  t.regex(
    await after(() => edit('T02', ['state: x', 'state: '])),
    /^T02 can be used again. T02 can start[^|]*$/,
  );
  t.is(await after(() => rooms('set shop T02 waiting=legal')), '');
  t.regex(
    await after(() => edit('T02', ['waiting: legal', 'waiting:'])),
    /^Edited by hand: T02. T02 can start[^|]*$/,
  );
  t.is(await after(() => edit('D01', ['status: ', 'status: x'])), '');
  t.regex(
    await after(() => rooms('answer shop D01 r')),
    /^D01 cannot be read. The owner restored[^|]*$/,
  );
});

test('a short --due is raised, and a clock that was ahead delays no default', async (t) => {
  const { rooms, json, clock, sweep } = await withHold(t);
  const ask = 'ask shop Go? -o Yes -o No --default a --due';
  t.regex(await rooms(`${ask} 5m`), /in 30m .*at least 30 minutes/);
  clock.ahead = 365 * DAY;
  await rooms(`${ask} 2h`);
  await rooms('answer shop D02 --question Why?');
  await rooms('answer shop D02 --reply Because');
  clock.ahead = 0;
  await sweep(defaultsDuty);
  const hoursLeft = async (id: string) =>
    Math.round((2 * (Date.parse((await json(`show shop ${id}`)).fields.due) - Date.now())) / HOUR) /
    2;
  t.deepEqual([await hoursLeft('D02'), await hoursLeft('D03')], [0.5, 2]);
});

/** An item's text, with a Log that brings it to just under the limit. */
function filled(text: string): string {
  const line = 'x'.repeat(MAX_RECORD_BYTES - Buffer.byteLength(text) - 4);
  return text.replace('## Log\n', `## Log\n- ${line}\n`);
}

test('a looping link, a full item and a wrong setting each harm only themselves', async (t) => {
  const { box, rooms, rewrite, read, status } = await withHold(t);
  symlinkSync('T09-loop.md', join(box.home, 'shop/items/T09-loop.md'));
  box.configure({ provisionalMinutes: 5, worker: { permissionMode: 'yolo' } });
  t.regex((await status('shop')).warnings.join(), /T09-loop.md cannot be read/);
  for (const line of ['inbox', 'answer shop D01 a', 'down']) {
    t.like(await box.run(line.split(' ')), { code: 0 });
  }

  rewrite('shop', 'T01', filled);
  await rooms('drop shop T01 unwanted');
  const [, note = ''] =
    /state: dropped.*whole text is in (\S+)\.\)/s.exec(read('shop', 'items/T01')) ?? [];
  t.true(readFileSync(join(box.home, 'shop', note)).length > MAX_RECORD_BYTES);
});

test('an item just under 1 MiB is merged', async (t) => {
  const shop = await openShop(t);
  const { rewrite } = await inProcess(t, shop.box);
  await shop.finish({ 'a.txt': 'a' });
  rewrite('shop', 'T01', filled);
  await shop.rooms('merge', 'shop', 'T01');
  t.like(await shop.fields('T01'), { state: 'done' });
  t.deepEqual(shop.filesOn(INT), ['README.md', 'a.txt']);
});

test('cards are weighed as a walk from each would weigh them', async (t) => {
  const { box, home, json } = await withRoom(t);
  const id = (number: number) => `T${10 + (number % 60)}`;
  for (let n = 0; n < 60; n++) {
    const fields = `state: ${n % 7 ? 'todo' : 'done'}\ncap_h: ${1 + (n % 3)}\ndepends_on: [${id(n * 7 + 3)}, ${id(n * 2)}]`;
    box.write(join(box.home, `shop/items/${id(n)}.md`), `---\n${fields}\n---\n`);
    box.write(join(box.home, `shop/decisions/D${10 + n}.md`), `---\nblocks: [${id(n)}]\n---\n`);
  }
  const room = await loadRoom(home, 'shop');
  const rows = await json('inbox');
  t.is(rows.length, 60);
  for (const card of room.cards) {
    const held = [...withOpenDependents(room, card.blocks)];
    const held_hours = held.reduce((sum, { capHours = 1 }) => sum + capHours, 0);
    t.like(
      rows.find((row) => row.id === card.id),
      { blocking_score: held.length, held_hours },
    );
  }
});

test('an edit cannot change where a yes lands, or how', async (t) => {
  const { box, finish, rooms, json } = await openShop(t);
  await finish({ a: 'a' });
  await rooms('merge', 'shop', 'T01');
  await rooms('land', 'shop');
  const folder = join(box.home, 'shop/decisions');
  const file = join(folder, readdirSync(folder)[0] ?? '');
  const text = readFileSync(file, 'utf8');
  for (const [from, to] of [
    ['base: main', 'base: release'],
    ['land: merge', 'land: pr'],
  ]) {
    box.write(file, text.replace(from, to));
    t.like(await json('inbox'), [{ id: 'D01', label: 'edited by hand' }]);
  }
});
