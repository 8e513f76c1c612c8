// The review screen, on a land card that changes 5,000 lines of TypeScript in 50 files.
import type { ExecutionContext } from 'ava';
import { openShop } from '../support/shop.ts';
import { ms, type Row } from './comparisons.ts';
import { keyToPaint, keyToScreen, type Program, type Step } from './dashboard.ts';
import { outsideAva } from './measure.ts';

const FILES = 50;
const FUNCTIONS = 50;

export const OPEN_DIFF: Step = { key: 'v', shows: 'export function price0' };

function sources(rate: string): Record<string, string> {
  const source = (file: number) =>
    Array.from(
      { length: FUNCTIONS },
      (_, index) =>
        `export function price${index}(cart: Cart): number {\n` +
        `  return round(cart.total * ${rate}, 'part ${file}-${index}'); // in cents\n}\n\n`,
    ).join('');
  return Object.fromEntries(
    Array.from({ length: FILES }, (_, file) => [`src/part-${file}.ts`, source(file)]),
  );
}

export async function dashboardWithDiff(t: ExecutionContext, argv: string[]): Promise<Program> {
  const shop = await openShop(t, { files: sources('oldRate') });
  await shop.finish(sources('newRate'));
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('land', 'shop');
  return { argv, env: shop.box.env, ready: 'v diff', background: '0000/0000/0000' };
}

export function measureReview({ rooms }: { rooms: string }): Promise<Row[]> {
  return outsideAva(async (t) => {
    const program = await dashboardWithDiff(t, [rooms]);
    const inDiff = { ...program, steps: [OPEN_DIFF] };
    const page = '\x1b[6~';
    return [
      ['a 5,000-line diff opens', ms(await keyToScreen(program, OPEN_DIFF)), 'target 300 ms'],
      ['the cursor moves in it', ms(await keyToPaint(inDiff)), 'target 35 ms'],
      [
        'a page of new code is coloured',
        ms(await keyToPaint({ ...inDiff, keys: [page, page] })),
        'target 35 ms',
      ],
    ];
  });
}
