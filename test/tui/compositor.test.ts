import test from 'ava';
import fc from 'fast-check';
import InkOutput from '../../node_modules/ink/build/output.js';
import Compositor from '../../tui/ink/compositor.ts';
import { fromAnsi, toAnsi } from '../../tui/text/ansi.ts';
import { fitted, toned } from '../../tui/text/line.ts';

const SIZE = { width: 40, height: 3 };

const anyWrite = fc.record({
  x: fc.nat(20),
  y: fc.nat(SIZE.height),
  width: fc.integer({ min: 1, max: 20 }),
  text: fc.constantFrom('plain words', '日本語の見出し', '╭─ 🎉 ─╮'),
  tone: fc.constantFrom(undefined, 'good' as const, 'bad' as const),
});

/** Each visible character with its colour. Spaces look alike in any foreground colour. */
function looksOf(frame: string): string[] {
  return fromAnsi(frame).map((row) =>
    row
      .flatMap(({ text, style }) => [...text].map((it) => (it === ' ' ? it : `${it}${style.sgr}`)))
      .join('')
      .trimEnd(),
  );
}

test("the compositor paints what Ink's own would", (t) => {
  const property = fc.property(fc.array(anyWrite, { maxLength: 8 }), (writes) => {
    const [ours, inks] = [new Compositor(SIZE), new InkOutput(SIZE)].map((output) => {
      for (const { x, y, width, text, tone } of writes) {
        output.write(x, y, toAnsi(fitted(toned(tone, text), width)), { transformers: [] });
      }
      return looksOf(output.get().output);
    });
    t.deepEqual(ours, inks);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
