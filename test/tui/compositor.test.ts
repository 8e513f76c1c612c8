// Ink with the bundle's patches must put on the screen just what stock Ink does.

import { createRequire } from 'node:module';
import xterm from '@xterm/headless';
import type { ExecutionContext } from 'ava';
import test from 'ava';
import chalk from 'chalk';
import { build } from 'esbuild';
import fc from 'fast-check';
import * as stockInk from 'ink';
import { createElement as h, type ReactNode } from 'react';
import { INK_PATCHES, LAZY_INK_PACKAGES } from '../../scripts/bundle/patches.js';
import { loadAtFirstCall, patchFiles } from '../../scripts/bundle/plugins.js';
import { installRoot } from '../../src/base/install.ts';
import { withCompositor } from '../../tui/ink/compositor.ts';
import { toAnsi } from '../../tui/text/ansi.ts';
import { bold, fitted, line, toned } from '../../tui/text/line.ts';

type Ink = typeof stockInk;
type Layout = (ink: Ink) => ReactNode;

const COLUMNS = 30;

async function patchedInk(): Promise<Ink> {
  const { outputFiles } = await build({
    stdin: {
      contents: "import chalk from 'chalk'; chalk.level = 3; export * from 'ink';",
      resolveDir: installRoot,
    },
    bundle: true,
    write: false,
    format: 'cjs',
    platform: 'node',
    external: ['react'],
    plugins: [patchFiles(INK_PATCHES), loadAtFirstCall(LAZY_INK_PACKAGES)],
    logLevel: 'silent',
  });
  const module = { exports: {} as Ink };
  const require = createRequire(`${installRoot}/package.json`);
  new Function('module', 'require', outputFiles[0]?.text ?? '')(module, require);
  return module.exports;
}

chalk.level = 3;
const ourInk = await patchedInk();

/** Each row as a terminal shows it: every cell's character, colours and emphasis. */
async function screenOf(frame: string): Promise<string[]> {
  const rows = frame.split('\n').length;
  const terminal = new xterm.Terminal({ cols: 80, rows, convertEol: true, allowProposedApi: true });
  await new Promise<void>((resolve) => terminal.write(`\x1b[?7l${frame}`, resolve));
  const screen = Array.from({ length: rows }, (_, y) =>
    Array.from({ length: terminal.cols }, (_, x) => {
      const cell = terminal.buffer.active.getLine(y)?.getCell(x);
      const { fg, bg } = cell as unknown as { fg: number; bg: number };
      return `${cell?.getChars() || ' '}${fg || bg ? `<${fg},${bg}>` : ''}`;
    })
      .join('')
      .trimEnd(),
  );
  terminal.dispose();
  return screen;
}

const frameOf = (ink: Ink, layout: Layout) => ink.renderToString(layout(ink), { columns: COLUMNS });

const box =
  (props: object, ...children: Layout[]): Layout =>
  (ink) =>
    h(ink.Box, props, ...children.map((child) => child(ink)));
const text =
  (props: object, content: string): Layout =>
  (ink) =>
    h(ink.Text, props, content);
const transformed =
  (transform: (row: string, index: number) => string, child: Layout): Layout =>
  (ink) =>
    h(ink.Transform, { transform }, child(ink));

const WORDS = 'one two three four';
const narrow = (wrap: string) => box({ width: 9 }, text({ wrap }, WORDS));
const numbered = (row: string, index: number) => `${index}${row}`;

const CASES: Record<string, [Layout, string]> = {
  wrap: [narrow('wrap'), 'one two\nthree\nfour'],
  'hard wrap': [narrow('hard'), 'one two t\nhree four'],
  truncate: [narrow('truncate'), 'one two …'],
  'truncate-start': [narrow('truncate-start'), '…ree four'],
  'truncate-middle': [narrow('truncate-middle'), 'one …four'],
  overflow: [
    box({ width: 5, overflow: 'hidden' }, box({ width: 20, flexShrink: 0 }, text({}, WORDS))),
    'one t',
  ],
  'a border': [box({ width: 6, borderStyle: 'round' }, text({}, '日本')), '╭────╮\n│日本│\n╰────╯'],
  'a transform': [box({ width: 9 }, transformed(numbered, text({}, 'a\nb'))), '0a\n1b'],
  'a transform that adds a line': [
    box(
      { flexDirection: 'column' },
      transformed((row) => `${row}\n!`, text({}, 'a')),
      text({}, 'b'),
    ),
    'a\n!\nb',
  ],
  'a background': [box({ width: 4, backgroundColor: 'red' }, text({}, 'a')), chalk.bgRed('a   ')],
  'half of a wide character': [
    box({}, text({}, '日本語'), box({ position: 'absolute', left: 3 }, text({}, 'x'))),
    '日 x語',
  ],
};

async function assertSameScreen(t: ExecutionContext, layout: Layout) {
  const [ours, stock] = [frameOf(ourInk, layout), frameOf(stockInk, layout)];
  t.deepEqual(await screenOf(ours), await screenOf(stock));
}

for (const [name, [layout, expected]] of Object.entries(CASES)) {
  test(`${name} is drawn as stock Ink draws it`, async (t) => {
    t.deepEqual(await screenOf(frameOf(ourInk, layout)), await screenOf(expected));
    await assertSameScreen(t, layout);
  });
}

const SIMPLE = ['a', 'word ', ' ', '日本', '한', '🎉', '╭─', 'é', '\x1b[31m', '\x1b[1m', '\x1b[2m'];
const MORE_CODES = ['\x1b[22m', '\x1b[39m', '\x1b[0m', '\x1b[48;5;237m', '\x1b[7m'];
const AWKWARD = ['\n', '\t', '\u0301', '\u200b', '👨‍👩‍👧', '🇯🇵', '❤️', '👍🏽', 'น้ำ', '\x07'];
const ODD_CODES = ['\x1b[2J', '\x1b[1;44m', '\x1b[4:3m', '\x1b[m'];

const textFrom = (...pieces: string[]) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((all) => all.join(''));
const simpleText = textFrom(...SIMPLE, ...MORE_CODES);
const anyText = fc.oneof(simpleText, textFrom(...SIMPLE, ...AWKWARD, ...ODD_CODES));
const someOf = (props: Record<string, fc.Arbitrary<unknown>>) =>
  fc.record(props, { requiredKeys: [] });
const seldom = (...values: unknown[]) => fc.constantFrom(...values, ...Array(6).fill(undefined));

const anyTextNode = fc
  .tuple(
    someOf({
      wrap: fc.constantFrom('wrap', 'hard', 'truncate', 'truncate-start', 'truncate-middle'),
      color: seldom('green', '#123456'),
      backgroundColor: seldom('blue'),
      bold: seldom(true),
    }),
    anyText,
  )
  .map(([props, content]) => text(props, content));

const anyBoxProps = someOf({
  width: fc.integer({ min: 4, max: 34 }),
  height: fc.integer({ min: 2, max: 5 }),
  flexDirection: fc.constantFrom('row', 'column'),
  flexShrink: fc.constant(0),
  paddingLeft: fc.nat(2),
  position: fc.constant('absolute'),
  left: fc.integer({ min: -3, max: 12 }),
  top: fc.integer({ min: -1, max: 3 }),
  overflowX: seldom('hidden'),
  overflowY: seldom('hidden'),
  borderStyle: seldom('round'),
  backgroundColor: seldom('red'),
});

function anyLayout(depth: number): fc.Arbitrary<Layout> {
  const leaf = fc.oneof(
    { weight: 5, arbitrary: anyTextNode },
    { weight: 1, arbitrary: anyTextNode.map((child) => transformed(numbered, child)) },
  );
  if (depth === 0) return leaf;
  return fc
    .tuple(anyBoxProps, fc.array(fc.oneof(leaf, anyLayout(depth - 1)), { maxLength: 3 }))
    .map(([props, children]) => box(props, ...children));
}

test('random layouts are drawn as stock Ink draws them', async (t) => {
  const property = fc.asyncProperty(fc.array(anyLayout(2), { maxLength: 3 }), (children) =>
    assertSameScreen(t, box({ minHeight: 6, flexDirection: 'column' }, ...children)),
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('random rows that cover one another are drawn as stock Ink draws them', async (t) => {
  const anyRow = fc
    .tuple(fc.nat(12), fc.nat(1), simpleText)
    .map(([left, top, row]) => box({ position: 'absolute', left, top }, text({}, row)));
  const property = fc.asyncProperty(fc.array(anyRow, { maxLength: 8 }), (rows) =>
    assertSameScreen(t, box({ height: 2 }, ...rows)),
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("the dashboard's fitted rows never reach Ink's own compositor", async (t) => {
  const Compositor = withCompositor(
    class {
      constructor() {
        t.fail();
      }
    } as never,
  );
  const output = new Compositor({ width: 12, height: 1 });
  const row = fitted(line(toned('good', '● '), '日本語 🎉'), 12);
  output.write(0, 0, toAnsi(row), { transformers: [(same) => same] });
  output.write(3, 0, toAnsi([bold('x')]), { transformers: [] });
  const expected = `${chalk.green('● ')} ${chalk.bold('x')}本語 🎉`;
  t.deepEqual(await screenOf(output.get().output), await screenOf(expected));
});
