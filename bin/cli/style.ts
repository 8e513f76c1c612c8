// Colour for the command line: only on a terminal, and never with NO_COLOR.
import { env, stdout } from 'node:process';

type Paint = (text: string) => string;

export function hasColour(): boolean {
  return stdout.isTTY && !env.NO_COLOR && env.TERM !== 'dumb';
}

function paint(on: number, off: number): Paint {
  return (text) => (hasColour() && text !== '' ? `\x1b[${on}m${text}\x1b[${off}m` : text);
}

export const bold: Paint = paint(1, 22);
export const dim: Paint = paint(2, 22);
export const red: Paint = paint(31, 39);
export const green: Paint = paint(32, 39);
export const yellow: Paint = paint(33, 39);
export const magenta: Paint = paint(35, 39);
export const cyan: Paint = paint(36, 39);

/** Rows with their columns lined up. All but the last column should be plain ASCII. */
export function columns(rows: string[][], indent = ''): string {
  const widths = (rows[0] ?? []).map((_, index) =>
    rows.reduce((widest, row) => Math.max(widest, row[index]?.length ?? 0), 0),
  );
  const line = (row: string[]) => row.map((cell, index) => cell.padEnd(widths[index] ?? 0));
  return rows.map((row) => (indent + line(row).join('  ')).trimEnd()).join('\n');
}

export function wrap(text: string, width = 80): string {
  return text.replace(new RegExp(`(?![^\\n]{1,${width}}$)([^\\n]{1,${width}}) `, 'gm'), '$1\n');
}
