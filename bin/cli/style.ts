// Colour and layout for the command line.
import { Chalk } from 'chalk';

/** Decided here, since chalk ignores NO_COLOR and obeys a `--color` that is only a user's text. */
export function hasColour(): boolean {
  return process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

export const { bold, dim, red, green, yellow, magenta, cyan } = new Chalk({
  level: hasColour() ? 1 : 0,
});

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
