import type { Pairing } from '../../src/actions/phone/pair.ts';
import type { Page } from '../overlays/overlays.ts';
import { keyFor } from '../terminal/keymap.ts';
import { bold, faint, fitted, line, span, toned } from '../text/line.ts';
import { chalk } from '../text/theme.ts';
import { paragraphs, stacked, wrapped } from '../text/wrap.ts';

/** Fixed colours, since a camera needs the same contrast whatever the theme. */
const WHITE_ON_BLACK = { paint: chalk.ansi256(231).bgAnsi256(16) };

export function pairingPage(
  { sign_in, link, qr, advice }: Pairing,
  width: number,
  height: number,
): Page {
  const code = qr.map((row) => span(row, WHITE_ON_BLACK));
  const fits = code.length <= height && (code[0]?.width ?? 0) <= width;
  const tooSmall = `Make the window larger to see the code: it takes ${code.length + 3} rows.`;
  const howToStop = `The page keeps running after you quit. To end it, press ${keyFor(':')} and choose "Stop the phone page".`;
  return {
    title: line(code.length > 0 ? 'Pair your phone' : 'The phone page'),
    lines: stacked(
      fits
        ? code.map((row) => fitted(row, width, 'centre'))
        : wrapped(toned('warn', tooSmall), width),
      paragraphs(advice.join('\n'), width),
      link && wrapped(faint(link), width),
      [line(bold('In a browser on this machine')), ...wrapped(toned('accent', sign_in), width)],
      wrapped(faint(howToStop), width),
    ),
  };
}
