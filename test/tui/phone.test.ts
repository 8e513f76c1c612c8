import test from 'ava';
import jsQR from 'jsqr';
import { withSamples } from '../support/in-process.ts';
import { runServe } from '../support/page.ts';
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

test('P shows a code that scans as the pairing link, on an 80×24 screen', async (t) => {
  const { box } = await withSamples(t);
  box.configure({ page: { url: PAGE_URL } });
  await runServe(t, box);

  const screen = await openDashboard(t, box, { columns: 80, rows: 24 });
  await screen.press('P', /Pair your phone.*Esc close/s);
  t.regex(
    scan(screen.rows.slice(1, -2)) ?? 'unreadable',
    new RegExp(`^${PAGE_URL}/?#pair=\\S{16}`),
  );

  screen.resize(60, 15);
  await screen.shows('Make the window larger');
});
