// The sample home, and the same records as people and agents really write them.
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { withSamples } from '../support/in-process.ts';

test('the sample home reads as described', async (t) => {
  const { json, status, rooms } = await withSamples(t);
  t.like(await json('status'), [
    {
      room: 'export',
      status: 'needs_you',
      cards: ['D02', 'A01'],
      going_ahead: ['D03'],
      ready: ['T02'],
      held: ['T02'],
      warnings: [],
    },
    { room: 'search', status: 'stuck', cards: ['A01'], ready: ['T01'], held: [], warnings: [] },
    undefined,
  ]);
  t.is((await status('old-site')).status, 'done');
  t.deepEqual(
    (await json('inbox')).map((card) => `${card.room} ${card.id} ${card.blocking_score}`),
    ['export D02 3', 'export A01 1', 'search A01 0'],
  );
  const titles = ['T02', 'T03', 'T04'].map(async (id) => (await json(`show export ${id}`)).title);
  t.deepEqual(await Promise.all(titles), [
    'Export: write JSON lines',
    '#12 document the flag',
    '[review] the branch',
  ]);
  t.regex(await rooms('brief export'), /FR2\. Amounts.*id: RF01/s);
  t.deepEqual(await json('messages export'), []);
});

const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const listsAs = (spell) => (text) =>
  text.replace(
    /^(depends_on|blocks): \[(T.+)\]/gm,
    (_, key, ids) => `${key}:${spell(ids.split(', '))}`,
  );
const swap = (from, to) => (text) => text.replace(from, to);

const FORMS = {
  'a BOM': (text) => `\ufeff${text}`,
  CRLF: swap(/\n/g, '\r\n'),
  'no final newline': (text) => text.trimEnd(),
  'blank lines first': (text) => `\n  \n${text}`,
  'trailing spaces': swap(/$/gm, '  '),
  'UTF-16': utf16,
  'UTF-16, big-endian': (text) => utf16(text).swap16(),
  'Windows-1252': (text) => (/検/.test(text) ? text : Buffer.from(text, 'latin1')),
  'capital keys and states': swap(/^(state|status|type): (\w+)/gm, (line) => line.toUpperCase()),
  'lower-case headings': swap(/^## .*/gm, (line) => line.toLowerCase()),
  'lower-case ids': swap(/^(id|depends_on|blocks): .*/gm, (line) => line.toLowerCase()),
  'double quotes': swap(/^(title|state|status|due): ([^#\n]*[^#\s])$/gm, '$1: "$2"'),
  'single quotes': swap(/^(title|state|status|due): ([^#\n]*[^#\s])$/gm, "$1: '$2'"),
  'bare lists': listsAs((ids) => ` ${ids.join(', ')}`),
  'lists with spaces': listsAs((ids) => ` ${ids.join(' ')}`),
  'JSON lists': listsAs((ids) => ` ${JSON.stringify(ids)}`),
  'block lists': listsAs((ids) => ids.map((id) => `\n  - ${id}`).join('')),
  'starred boxes': (text) => text.replaceAll('- [x]', '* [X]').replaceAll('- [ ]', '+ [ ]'),
  'numbered boxes': swap(/^- \[/gm, '1. ['),
  'options with dots': swap(/^([a-e])\) /gm, '$1. '),
  'capital options': swap(/^[a-e]\) /gm, (key) => key.toUpperCase()),
  'bulleted options': swap(/^([a-e]\) )/gm, '- $1'),
  'bold results': swap(/^(Done|Artifacts|Unverified|Next):/gm, '**$1:**'),
  'bulleted results': swap(/^(Done|Artifacts|Unverified|Next):/gm, '- $1:'),
  'results on the next line': swap(/^(Done|Next): /gm, '$1:\n  '),
  'times with seconds': swap(/(T\d\d:\d\d)Z/g, '$1:00Z'),
  'times with a space': swap(/(\d)T(\d\d:\d\d)Z/g, '$1 $2'),
  'times with an offset': swap(/T10:30Z/g, 'T12:30+02:00'),
  'caps with a comma': swap('cap_h: 0.5', 'cap_h: 0,5'),
  'caps with units': (text) =>
    text.replace('cap_h: 0.5', 'cap_h: 30m').replace('cap_h: 3\n', 'cap_h: 3h\n'),
  'headings in a fence': swap('## Inputs\n', '## Inputs\n```\n---\n## Result\nDone: no\n```\n'),
  'no id': swap(/^id: [TDPA]\d+\n/m, ''),
};

/** Everything that the commands make of the export room, less its raw text. */
async function reading({ json }) {
  const ids = ['T01', 'T02', 'T03', 'T04', 'D01', 'D02', 'D03', 'A01', 'P01', 'RF01', 'PRD'];
  const records = await Promise.all(ids.map((id) => json(`show export ${id}`)));
  return {
    status: await json('status --all'),
    inbox: (await json('inbox')).map(({ version, updated, waiting_min, ...card }) => card),
    records: records.map(({ sections, fields: { id, ...fields }, ...rest }) => [
      rest,
      fields,
      Object.keys(sections),
    ]),
  };
}

for (const [name, form] of Object.entries(FORMS)) {
  test(`${name} reads like the clean form`, async (t) => {
    const world = await withSamples(t);
    const { box, rooms, json } = world;
    const clean = await reading(world);
    const files = readdirSync(box.home, { recursive: true }).filter((file) => file.endsWith('.md'));
    for (const path of files.map((file) => join(box.home, file))) {
      box.write(path, form(readFileSync(path, 'utf8')));
    }
    t.deepEqual(await reading(world), clean);

    await rooms('answer export D02 b --note 検索');
    await rooms('done export T02 --tick all --done yes --next T03');
    t.like(await json('show export D02'), { answer: { choice: 'b', note: '検索' } });
    t.deepEqual((await json('status export'))[0].ready, ['T03']);
  });
}

test('editor litter is ignored', async (t) => {
  const world = await withSamples(t);
  const clean = await reading(world);
  for (const name of [
    '.T02.md.swp',
    'T02-x.md~',
    '.#T02-x.md',
    '#T02-x.md#',
    '.DS_Store',
    '._T02.md',
  ]) {
    copyFileSync(world.fileOf('export', 'T03'), join(world.box.home, 'export/items', name));
  }
  t.deepEqual(await reading(world), clean);
});

const DAMAGE = {
  'merge-conflict markers': swap('## Log', '<<<<<<< HEAD\n=======\n>>>>>>> other\n## Log'),
  'front matter is not closed': swap(/---\n##/, '##'),
  'unknown state "finished"': swap('state: done', 'state: finished'),
  '"state" is given twice': swap('owner:', 'state: todo\nowner:'),
  'over 1 MiB': (text) => text + 'x'.repeat(1024 * 1024),
  'no front matter': swap('---', '---js'),
};

for (const [cause, damage] of Object.entries(DAMAGE)) {
  test(`a file with ${cause} is a warning, and is neither done nor rewritten`, async (t) => {
    const { rooms, status, read, rewrite } = await withSamples(t);
    rewrite('export', 'T01', damage);
    const damaged = read('export', 'T01');
    const { warnings, ready, cards } = await status('export');
    t.true(
      warnings.some(
        (warning) => warning.includes('export/items/T01-survey') && warning.includes(cause),
      ),
    );
    t.deepEqual([ready, cards], [[], ['D02', 'A01']]);
    await t.throwsAsync(rooms('log export T01 more'), { message: new RegExp(cause) });
    t.is(read('export', 'T01'), damaged);
  });
}

test('two files with one id are both set aside', async (t) => {
  const { box, rooms, status, fileOf } = await withSamples(t);
  copyFileSync(fileOf('export', 'T01'), join(box.home, 'export/items/T01-copy.md'));
  const { warnings, ready } = await status('export');
  t.is(warnings.filter((warning) => warning.includes('two files have the id T01')).length, 2);
  t.deepEqual(ready, []);
  await t.throwsAsync(rooms('log export T01 more'), { message: /two files/ });
});

test('a command changes only the lines that it means to', async (t) => {
  const { rooms, read, rewrite } = await withSamples(t);
  rewrite(
    'export',
    'T01',
    (text) => `\ufeff${text.replace('tier:', 'Mine: kept # too\ntier:').replace(/\n/g, '\r\n')}`,
  );
  const before = read('export', 'T01').split('\n');
  await rooms('set export T01 owner=surveyor');
  const changed = read('export', 'T01')
    .split('\n')
    .filter((line, index) => line !== before[index]);
  t.regex(changed.join('\n'), /^owner: surveyor\r\nupdated: \S+\r$/);
});
