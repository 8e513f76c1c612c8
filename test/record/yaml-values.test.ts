import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import test from 'ava';
import fc from 'fast-check';
import matter from 'gray-matter';
import { parseAllDocuments, stringify } from 'yaml';
import { splitFrontMatter } from '../../src/base/front-matter.ts';
import { Document } from '../../src/record/document.ts';
import { Sandbox } from '../support/sandbox.ts';

// The fields around the value are not YAML.
const around = (field) => `---\ntitle: Fix: [it] #12\n${field}\n\n# mine\nstate: todo\n---\nText\n`;

const SPREAD = {
  "Prettier's list": ['\n  [\n    T01,\n    T02,\n  ]', ['T01', 'T02']],
  'a list on the next line': ['\n  [T01, "a, b"]', ['T01', 'a, b']],
  'a list closed at the margin': [' [\n  T01, # first\n  T02\n]', ['T01', 'T02']],
  'a block list': [
    '\n- 01\n- 1.10\n\n# c\n- 2026-01-02\n- no\n- 12:30\n-',
    ['01', '1.10', '2026-01-02', 'no', '12:30'],
  ],
  'wrapped entries': ['\n  - one\n    two\n  - >\n    three', ['one two', 'three']],
  'entries with a #': ['\n  - see #12 # why\n  - #13', ['see #12', '#13']],
  'a folded text': [' >-\n  one\n  two\n\n  three', 'one two\nthree'],
  'a literal text': [' |\n  # one\n  a: b\n  - c\n  ---\n  # two', '# one\na: b\n- c\n---\n# two'],
  'a wrapped plain text': [' one\n  - two', 'one - two'],
  'a plain text with a gap': [' one\n\n  two', 'one\ntwo'],
  'a quoted text that ends like a comment': [' "one\n  # two"', 'one # two'],
  'a quoted text with an escaped space': [' "one\\ \n  two"', 'one  two'],
  'a date on the next line': ['\n  2026-01-02', '2026-01-02'],
  'a double-quoted text': [' "one # two\n  three: \\u00e9\\\n  \\ x"', 'one # two three: é x'],
  'a single-quoted text': ["\n  'it''s: one\n  two'", "it's: one two"],
};

for (const [name, [written, value]] of Object.entries(SPREAD)) {
  test(`${name} is read as YAML, and replaced whole`, (t) => {
    for (const ending of ['\n', '\r\n']) {
      const saved = (field) => around(field).replaceAll('\n', ending);
      const doc = new Document(saved(`own:${written}`));
      t.deepEqual(Array.isArray(value) ? doc.list('own') : doc.field('own'), value);
      t.deepEqual([doc.field('title'), doc.field('state')], ['Fix: [it] #12', 'todo']);
      doc.setField('own', 'new');
      t.is(doc.text, saved('own: new'));
    }
  });
}

test('whatever a YAML tool wraps reads back as it was', (t) => {
  const word = fc.constantFrom(
    'word',
    '01',
    'a:',
    '#',
    '#1',
    '-',
    '"b"',
    "it's",
    '[c]',
    '検索',
    '\n',
  );
  const long = fc
    .array(word, { minLength: 30, maxLength: 60 })
    .map((words) => `x ${words.join(' ')} ${'y '.repeat(50)}z`);
  const writers = [
    (data) => matter.stringify({ content: '' }, data),
    (data) => `---\n${stringify(data)}---\n`,
    (data) =>
      `---\n${stringify(data, { defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' })}---\n`,
  ];
  const property = fc.property(long, fc.array(long, { minLength: 1, maxLength: 3 }), (a, b) => {
    for (const write of writers) {
      const doc = new Document(write({ a, b }));
      // The `yaml` package garbles some double-quoted texts with a space before a newline.
      if (!isDeepStrictEqual(parseAllDocuments(doc.text)[0].toJS(), { a, b })) continue;
      t.deepEqual([doc.field('a'), doc.list('b')], [a, b]);
      doc.setField('a', 'one');
      doc.setField('b', ['two']);
      t.is(doc.text.trimEnd(), '---\na: one\nb: [two]\n---');
    }
  });
  fc.assert(property, { seed: 20260302, numRuns: 100 });
});

test('lines that are not YAML are read as they were typed', (t) => {
  const list = (written) => new Document(around(`own:${written}`)).list('own');
  t.deepEqual(list('\n  - *.ts\n  - db'), ['*.ts', 'db']);
  t.deepEqual(list('\n  - note: this\n  - db'), ['note: this', 'db']);
  t.deepEqual(list(' T01\n  - T02'), ['T01', 'T02']);
  t.deepEqual(list(' T01,\n  T02'), ['T01', 'T02']);
  t.deepEqual(list(` [a,${'\n'.repeat(200_000)} b]`), ['[a']);
});

test('an edit keeps comments, and a field that is indented by mistake', (t) => {
  for (const [before, after] of [
    ['own: old\n  other: kept', 'own: new\n  other: kept'],
    ['own: >- # why\n  old', 'own: new # why'],
    ['own: old\n  # why', 'own: new\n  # why'],
    ['own:\n  inner: old', 'own: new'],
    ['own: Fix: old\n  and more', 'own: new'],
  ]) {
    const doc = new Document(around(before));
    doc.setField('own', 'new');
    t.is(doc.text, around(after));
  }
});

test('front matter is never run as code', (t) => {
  const mark = join(new Sandbox(t).root, 'ran');
  const code = `{ a: require('fs').writeFileSync(${JSON.stringify(mark)}, '') }`;
  for (const opening of ['---js', '---javascript', '--- JS', '\ufeff\n---js', '---\rjs']) {
    const text = `${opening}\n${code}\n---\nBody`;
    t.is(splitFrontMatter(text).body, text);
    t.is(splitFrontMatter(`---\na: b\n---\n${text}`).body, text);
  }
  t.false(existsSync(mark));
});

test('nothing is cached, so a bad file is bad every time and no result is shared', (t) => {
  const [good, bad] = ['---\na: [b]\n---\nBody', '---\na: b: c\n---\nBody'];
  t.not(splitFrontMatter(good).fields?.a, splitFrontMatter(good).fields?.a);
  const unread = { fields: undefined, header: '\na: b: c', body: 'Body' };
  t.deepEqual([splitFrontMatter(bad), splitFrontMatter(bad)], [unread, unread]);
  t.deepEqual(Reflect.get(matter, 'cache'), {});
});

test('a file whose front matter is never closed is all body', (t) => {
  t.is(splitFrontMatter('---\nA rule, then text').body, '---\nA rule, then text');
});
