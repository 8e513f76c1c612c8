// Ink spends nearly all of a frame tokenising and measuring text. The dashboard hands it rows that
// are already clean and fitted, so these of its modules are swapped for ones that rely on that.
// Ink is pinned, and test/tui/compositor.test.ts checks that both paint the same screen.
import { join } from 'node:path';
import { root } from './store.cjs';

/** @type {Record<string, string>} */
const STAND_INS = {
  './output.js': 'tui/ink/compositor.ts',
  './sanitize-ansi.js': 'tui/ink/sanitize.ts',
  './wrap-text.js': 'tui/ink/cut.ts',
  'wrap-ansi': 'tui/ink/cut.ts',
  'string-width': 'tui/ink/widest-line.ts',
  'widest-line': 'tui/ink/widest-line.ts',
};

const filter = new RegExp(`^(${Object.keys(STAND_INS).join('|')})$`);

/** @type {import('esbuild').Plugin} */
export const fasterInk = {
  name: 'faster-ink',
  setup(bundler) {
    bundler.onResolve({ filter }, ({ path, importer }) => {
      const standIn = importer.includes('/node_modules/ink/build/') && STAND_INS[path];
      return standIn ? { path: join(root, standIn) } : undefined;
    });
  },
};
