// `npx tsx scripts/picture.ts`: plays the demo on a pty and saves its screen as the README's picture.
import { writeFileSync } from 'node:fs';
import { roomsCommand } from '../src/base/install.ts';
import { browser, closeBrowser } from '../test/support/phone.ts';
import { Terminal } from '../test/support/terminal.ts';
import { screenshot } from './picture/screenshot.ts';

const terminal = new Terminal(roomsCommand('demo'), {
  env: { PATH: process.env.PATH, HOME: process.env.HOME, LANG: 'C.UTF-8' },
  columns: 104,
  rows: 23,
  background: '1616/1818/1d1d',
});
try {
  await terminal.shows('Going ahead unless you stop it');
  await terminal.shows('Show reading time');
  await terminal.press('g', /╭ D01 · decision.*team's pick/s);
  await terminal.loses('just arrived');
  writeFileSync('docs/dashboard.png', await screenshot(await browser(), terminal.emulator));
} finally {
  await terminal.close();
  await closeBrowser();
}
