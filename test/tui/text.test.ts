import test from 'ava';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { screenLines } from '../../tui/present/screen.ts';
import { parseInput, splitUnfinished } from '../../tui/terminal/input.ts';
import { fromAnsi, toAnsi } from '../../tui/text/ansi.ts';
import { fitted, type Line, line, widthOf } from '../../tui/text/line.ts';
import { markdown } from '../../tui/text/markdown.ts';
import { isSimpleText, textWidth } from '../../tui/text/width.ts';
import { wrapped } from '../../tui/text/wrap.ts';

const PIECES = [
  'a',
  'word ',
  ' ',
  '日本',
  'é',
  'e\u0301',
  '한',
  '🎉',
  '👍🏽',
  '❤️',
  '👨‍👩‍👧',
  '🇯🇵',
  '✓',
  '─',
  '\t',
  '\x1b[31m',
];
const anyText = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 30 })
  .map((pieces) => pieces.join(''));
const anyWidth = fc.integer({ min: 2, max: 40 });
const textOf = (row: Line) => row.map(({ text }) => text).join('');
const rowsOf = (rows: Line[]) => rows.map((row) => textOf(row).trimEnd());

test('a fitted line takes exactly its width', (t) => {
  fc.assert(
    fc.property(anyText, anyWidth, (text, width) =>
      t.is(stringWidth(toAnsi(fitted(text, width))), width),
    ),
    { seed: 1 },
  );
});

test('the shortcuts in measuring agree with string-width, on long text too', (t) => {
  const pieces = fc.constantFrom(...PIECES.slice(0, -1));
  const property = fc.property(fc.array(pieces, { maxLength: 300, size: 'max' }), (all) => {
    t.is(textWidth(all.join('')), stringWidth(all.join('')));
  });
  fc.assert(property, { seed: 1 });
});

test('every character that counts as simple is visible and joins no neighbour', (t) => {
  const segmenter = new Intl.Segmenter();
  const wrong = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code))
    // The ideographs and Hangul syllables are all alike, and there are very many.
    .filter(
      (character) => isSimpleText(character) && !/[\u3401-\u9fff\uac01-\ud7a3]/.test(character),
    )
    .filter((character) => {
      const width = stringWidth(character);
      const count = [...segmenter.segment(`a${character}${character}a`)].length;
      return count !== 4 || width === 0 || width !== textWidth(character);
    });
  t.deepEqual(wrong, []);
});

test('wrapping keeps every character and overflows no row', (t) => {
  const property = fc.property(anyText, anyWidth, (text, width) => {
    const rows = wrapped(text, width);
    t.true(rows.every((row) => widthOf(row) <= width));
    t.is(rows.map(textOf).join('').replaceAll(' ', ''), textOf(line(text)).replaceAll(' ', ''));
  });
  fc.assert(property, { seed: 1 });
});

test('markdown is laid out, and names and globs survive it', (t) => {
  const source =
    '## Plan\n\n- [x] one **big** step that wraps\n  - inner\n\n> said\n\n| a | bb |\n|-|-|\n| 1 | 2 |\n\n`x < y` in __init__.py, <b> & [docs](https://a.b)';
  t.deepEqual(rowsOf(markdown(source, 20)), [
    ...['Plan', '', '✓ one big step that', '  wraps', '  • inner', '', '│ said', ''],
    ...['a  bb', '1  2', '', 'x < y in', '__init__.py, <b> &', 'docs (https://a.b)'],
  ]);
});

test('text that would stall the markdown parser is shown as it was written', (t) => {
  for (const piece of ['> ', '*a ', '[', '- ']) {
    t.true(textOf(markdown(`${piece.repeat(10_000)}end`, 80).flat()).startsWith(piece.repeat(5)));
  }
});

test("a live pane's colours carry from row to row, and nothing else does", (t) => {
  const rows = fromAnsi(
    '\x1b[1;38;2;1;2;3mred\x1b]8;;http://x\x07 link\n\x1b[22mstill\x1b[39m\x1b[2J plain',
  );
  t.deepEqual(
    rows.map((row) => toAnsi(row)),
    ['\x1b[1m\x1b[38;2;1;2;3mred link\x1b[39m\x1b[22m', '\x1b[38;2;1;2;3mstill\x1b[39m plain'],
  );
});

test('in a narrow live pane, a rule keeps its label and stays on one row', (t) => {
  const screen = `${'─'.repeat(60)} shop/lead ─\n${'─'.repeat(72)}`;
  t.deepEqual(rowsOf(screenLines(screen, 20)), [`${'─'.repeat(8)} shop/lead ─`, '─'.repeat(20)]);
});

test('input is split into keys, and a sequence cut in two waits for its end', (t) => {
  t.deepEqual(parseInput('j\x1b[A\x1bOB\x04日\x1b[200~a\rb\x1b[201~\x1b[<65;3;4M\x1b[99z'), [
    ...['j', '↑', '↓', 'Ctrl+D', '日'].map((key) => ({ kind: 'key', key })),
    { kind: 'paste', text: 'a\rb' },
    { kind: 'wheel', x: 2, y: 3, by: 1 },
  ]);
  for (const rest of ['\x1b', '\x1b[<6', '\x1b[200~abc', '\x1b]11;rgb:aa']) {
    t.like(splitUnfinished(`j${rest}`), { whole: 'j', rest });
  }
});
