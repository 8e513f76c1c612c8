import test from 'ava';
import fc from 'fast-check';
import { Document } from '../../src/record/document.ts';
import { tidy } from '../../src/record/prose.ts';
import * as cards from '../../src/room/card-sections.ts';
import * as items from '../../src/room/item-sections.ts';
import { parseRecord } from '../../src/room/parse-record.ts';

const SEEDED = { seed: 20260302, numRuns: 400 };
const NOON = new Date('2026-03-02T12:00Z');

const PIECES = [
  ...[
    '\n',
    '\n',
    '\n',
    '\r\n',
    '\r',
    ' ',
    '  ',
    '\t',
    '\\',
    '"',
    "'",
    ',',
    '[',
    ']',
    ':',
    ' # ',
    '#',
  ],
  ...['---', '## Result', '## Answer', '```', '````', '~~~', '<<<<<<< HEAD', '>>>>>>> x', ' · '],
  ...['- [x] ', '- ', '1. ', 'b) ', 'Done:', '**Next:**', 'state: done', 'note: ', '- Q · a · 1: '],
  ...['word', '検索', '🔎', '\u2028', '\ufeff', '\x1b[31m', '\0', '$&'],
];
const awkward = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((all) => all.join(''));
const anyText = fc.oneof(awkward, awkward, fc.string({ unit: 'grapheme' }));
const words = anyText.filter((text) => text.trim() !== '');

const RECORD = [
  ...[
    '',
    '---',
    'id: T01',
    'Title:   "Old"   # keep me',
    '# a comment',
    'locks:',
    '  - db',
    'own: x',
  ],
  ...[
    'state: todo',
    '---',
    'Preamble',
    '## Acceptance',
    '* [ ] one',
    '',
    '## Own',
    '```',
    '## Log',
  ],
  ...['```', '## Log', '- 10:00Z a: b', '', '', '## Result', 'Done:', 'Next:', '## Answer'],
];
const record = fc.constantFrom('\n', '\r\n').map((ending) => new Document(RECORD.join(ending)));

const outline = (doc) => ({
  keys: [...doc.frontMatter.fields.keys()],
  sections: doc.body.sections.map(({ name }) => name),
});

/** Edits, saves and reads again, checking that the record keeps its shape. */
function afterEdit(t, doc, edit) {
  const before = outline(doc);
  edit(doc);
  const reread = parseRecord('items/T01.md', doc.toBytes(), 'human');
  t.is(reread.state, 'todo');
  t.deepEqual(outline(reread.doc), before);
  return reread.doc;
}

const check = (...parts) =>
  fc.assert(
    fc.property(...parts.slice(0, -1), (...values) => void parts.at(-1)(...values)),
    SEEDED,
  );

test('any bytes are printed as they were read', (t) => {
  const mark = fc.constantFrom([], [0xef, 0xbb, 0xbf], [0xff, 0xfe], [0xfe, 0xff]);
  const body = fc.oneof(
    fc.uint8Array(),
    anyText.map((text) => Buffer.from(text)),
  );
  check(mark, body, fc.uint8Array({ maxLength: 3 }), (...parts) => {
    const bytes = Buffer.concat(parts.map((part) => Buffer.from(part)));
    t.deepEqual(Document.fromBytes(bytes).toBytes(), bytes);
  });
});

test('a field reads back as it was set, and only its line changes', (t) => {
  check(record, anyText, (doc, text) => {
    const before = doc.text.split('\n');
    const after = afterEdit(t, doc, () => doc.setField('title', text));
    t.is(after.field('title'), text);
    const changed = after.text.split('\n').filter((line, index) => line !== before[index]);
    t.true(changed.length <= 1 && changed.every((line) => /^Title:.*# keep me\r?$/s.test(line)));
  });
});

test('a list reads back as it was set', (t) => {
  check(record, fc.array(words, { maxLength: 4 }), (doc, entries) => {
    t.deepEqual(afterEdit(t, doc, () => doc.setField('locks', entries)).list('locks'), entries);
  });
});

test('a section reads back as it was set, and the others stay', (t) => {
  check(record, anyText, (doc, text) => {
    const log = doc.section('Log');
    const after = afterEdit(t, doc, () => doc.setSection('Own', text));
    t.is(after.section('Own'), tidy(text));
    t.is(after.section('Log'), log);
  });
});

test('log lines read back as they were given, and only add lines', (t) => {
  check(record, words, words, (doc, ...texts) => {
    const [head, tail] = doc.text.split(/(?<=a: b\r?\n)/);
    const after = afterEdit(t, doc, () => {
      for (const text of texts) items.addLogLine(doc, NOON, 'me', text);
    });
    const expected = texts.map((text) => `12:00Z me: ${tidy(text).trimStart()}`);
    t.deepEqual(items.bulletsOf(after, 'Log').slice(1), expected);
    t.true(after.text.startsWith(head) && after.text.endsWith(tail));
  });
});

test('text cannot add an acceptance line or fill in another result', (t) => {
  check(record, words, (doc, typed) => {
    const after = afterEdit(t, doc, () => {
      items.addCriterion(doc, typed);
      items.setResult(doc, 'Done', typed);
    });
    const text = tidy(typed).trimStart();
    t.deepEqual(items.acceptanceOf(after).slice(1), [{ text, ticked: false }]);
    t.deepEqual(items.resultOf(after), { done: text, artifacts: '', unverified: '', next: '' });
  });
});

test('options, questions and answers read back as they were given', (t) => {
  check(words, words, (first, second) => {
    const doc = Document.create({ id: 'D01' }, ['Options', 'Answer']);
    const answer = { choice: 'a', by: 'human', at: '12:00', quote: first, note: second };
    cards.addOptions(doc, [first, second]);
    cards.addRemark(doc, 'Q', 'owner', NOON, first);
    cards.addAnswer(doc, answer);
    const labels = [first, second].map((text) => tidy(text).trimStart());
    t.deepEqual(
      cards.optionsOf(doc).map(({ label }) => label),
      labels,
    );
    t.deepEqual(cards.questionsOf(doc), [{ kind: 'Q', by: 'owner', at: '12:00', text: first }]);
    t.deepEqual(cards.answerOf(doc), answer);
  });
});

test('an edit that an unclosed fence would swallow is refused', (t) => {
  const doc = new Document('## Goal\n```\n## Scope\nold\n');
  t.throws(() => doc.setSection('Scope', '```\ncode\n```'), { message: /code fence/ });
  t.is(doc.section('Scope'), 'old');
});

function readEverything(file, text) {
  const parsed = parseRecord(file, Buffer.from(text), 'human');
  if (parsed.kind === 'problem') return parsed.kind;
  for (const read of [
    items.acceptanceOf,
    items.resultOf,
    cards.optionsOf,
    cards.questionsOf,
    cards.answerOf,
  ]) {
    read(parsed.doc);
  }
  parsed.doc.list('locks');
  return parsed.kind;
}

test('a damaged record is read or reported, and never throws', (t) => {
  const damage = fc.array(fc.tuple(fc.nat(RECORD.length), anyText), { maxLength: 6 });
  check(damage, (edits) => {
    const lines = edits.reduce((all, [at, text]) => all.toSpliced(at, 1, text), RECORD);
    t.true(['item', 'problem'].includes(readEverything('items/T01.md', lines.join('\n'))));
  });
});

// Nothing is timed: at this size a quadratic step would run for minutes, past the suite's limit.
test('records at the size limit that repeat one awkward piece are read', (t) => {
  const pieces = [
    ' ',
    '"',
    '\\"',
    "'",
    "',",
    '[',
    ' #x',
    '\\',
    '*',
    '1',
    '```a\n',
    '## a\n',
    'a: b\n',
    ' · "',
    '\n',
  ];
  const places = [
    (run) => `---\ntitle: ${run}x\n---\n`,
    (run) => `---\nlocks: [${run}x\n---\n`,
    (run) => `---\n${run}x\n---\n`,
    (run) => `---\n---\n## Acceptance\n- ${run}x`,
    (run) => `---\n---\n## Result\n${run}x`,
    (run) => `---\n---\n## Answer\n${run}x`,
  ];
  for (const piece of pieces) {
    const run = piece.repeat(
      (piece.includes('\n') ? 200_000 : 1_000_000) / Buffer.byteLength(piece),
    );
    for (const place of places) t.regex(readEverything('items/T01.md', place(run)), /item|problem/);
  }
});
