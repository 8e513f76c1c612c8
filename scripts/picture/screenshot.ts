// Draws what a terminal emulator holds as a PNG, in a window of its own.
import type { IBufferCell, Terminal } from '@xterm/headless';
import type { Browser } from 'playwright-core';

export type Palette = { background: string; foreground: string; colours: string[] };

const hexes = (list: string) => list.split(' ').map((hex) => `#${hex}`);

export const DARK: Palette = {
  background: '#16181d',
  foreground: '#d7dae0',
  colours: hexes(
    '282c34 e8737c 98c379 e5c07b 3b6fb6 c68fe6 5fc1cf c8ccd4 5c6370 f08d94 b5e08f f0d399 7ab8f5 d9a6f0 7fd6e2 ffffff',
  ),
};

const CELL = { width: 9, height: 18 };

export async function screenshot(
  browser: Browser,
  terminal: Terminal,
  palette: Palette = DARK,
): Promise<Buffer> {
  const page = await browser.newPage({ deviceScaleFactor: 2 });
  await page.setContent(`<style>
    main { position: relative; box-sizing: content-box; border: 14px solid transparent; border-radius: 10px;
      width: ${terminal.cols * CELL.width}px; height: ${terminal.rows * CELL.height}px; background: ${palette.background};
      font: 15px/${CELL.height}px "DejaVu Sans Mono", Menlo, monospace }
    span { position: absolute; height: ${CELL.height}px; white-space: pre; text-align: center }
  </style><main>${cellsOf(terminal, palette)}</main>`);
  const picture = await page.locator('main').screenshot({ omitBackground: true });
  await page.close();
  return picture;
}

function cellsOf({ buffer: { active }, cols, rows }: Terminal, palette: Palette): string {
  let html = '';
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < cols; x++) {
      const cell = active.getLine(active.baseY + y)?.getCell(x);
      if (!cell || cell.getWidth() === 0) continue;
      const place = `left:${x * CELL.width}px;top:${y * CELL.height}px;width:${cell.getWidth() * CELL.width}px`;
      const text = cell.getChars().replace('&', '&amp;').replace('<', '&lt;');
      html += `<span style="${place};${styleOf(cell, palette)}">${text}</span>`;
    }
  }
  return html;
}

function styleOf(cell: IBufferCell, palette: Palette): string {
  const colours = [
    cell.isFgDefault() ? palette.foreground : colourOf(cell.getFgColor(), cell.isFgRGB(), palette),
    cell.isBgDefault() ? palette.background : colourOf(cell.getBgColor(), cell.isBgRGB(), palette),
  ];
  const [ink, paper] = cell.isInverse() ? colours.reverse() : colours;
  return [
    `color:${cell.isDim() ? `color-mix(in srgb, ${ink} 55%, ${paper})` : ink}`,
    paper !== palette.background && `background:${paper}`,
    cell.isBold() && 'font-weight:bold',
    cell.isItalic() && 'font-style:italic',
    cell.isUnderline() && 'text-decoration:underline',
  ]
    .filter(Boolean)
    .join(';');
}

/** Past the sixteen named colours come a cube of 6×6×6, and then a ramp of greys. */
function colourOf(code: number, isRgb: boolean, { colours }: Palette): string {
  if (isRgb) return `#${code.toString(16).padStart(6, '0')}`;
  if (code < 16) return colours[code] as string;
  const level = (step: number) => (step === 0 ? 0 : 55 + 40 * step);
  const channels = [36, 6, 1].map((size) =>
    code >= 232 ? 8 + 10 * (code - 232) : level(Math.floor((code - 16) / size) % 6),
  );
  return `rgb(${channels.join(' ')})`;
}
