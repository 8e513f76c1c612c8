import test from 'ava';
import jsQR from 'jsqr';
import { askToStop, runningPages } from '../../src/phone/running.ts';
import { withSamples } from '../support/in-process.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

const PAGE_URL = 'https://my-workstation.tail1234ab.ts.net/rooms';
const SCALE = 4;

/** Reads rows of half blocks as a camera would. */
function scan(rows: string[]): string | undefined {
  const [width, height] = [(rows[0]?.length ?? 0) * SCALE, rows.length * 2 * SCALE];
  const pixels = Uint8ClampedArray.from({ length: width * height * 4 }, (_, at) => {
    const [x, y] = [Math.floor(((at >> 2) % width) / SCALE), Math.floor((at >> 2) / width / SCALE)];
    return (y % 2 === 0 ? '█▀' : '█▄').includes(rows[y >> 1]?.[x] ?? ' ') ? 255 : 0;
  });
  return jsQR(pixels, width, height)?.data;
}

test('P starts the page and shows a code that scans at 80×24, and the palette stops it', async (t) => {
  const { box, home, rooms } = await withSamples(t);
  box.configure({ page: { url: PAGE_URL } });
  t.teardown(() => Promise.all(runningPages(home).map((page) => askToStop(home, page))));

  const screen = await openDashboard(t, box, { columns: 80, rows: 24, env: { ROOMS_PORT: '0' } });
  await screen.press('P', /Pair your phone.*Esc close/s);
  t.regex(
    scan(screen.rows.slice(1, -2)) ?? 'unreadable',
    new RegExp(`^${PAGE_URL}/?#pair=\\S{16}`),
  );

  screen.resize(60, 15);
  await screen.shows('Make the window larger');

  screen.resize(120, 40);
  await screen.shows('keeps running after you quit');
  await screen.press(KEYS.esc, '? help');
  const port = runningPages(home)[0]?.port;
  const url = `http://127.0.0.1:${port}/`;
  t.true((await fetch(`${url}api/inbox`)).ok);
  t.regex((await box.run(['serve', '--port', `${port}`])).stderr, /Run `rooms serve --stop`/);
  t.is(await rooms('serve --stop --port 1'), 'No page is running on port 1.\n');

  await screen.command('unpair', 'Unpair every phone and browser?');
  await screen.press('y', 'Unpaired 0 devices');
  await screen.command('stop the phone', 'Stop the phone page?');
  await screen.press('y', `Stopped the page at ${url}`);
  t.deepEqual(runningPages(home), []);
  await t.throwsAsync(fetch(url));
});
