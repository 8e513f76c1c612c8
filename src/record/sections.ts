import { legible } from '../base/encoding.ts';
import { type Line, splitLines } from './lines.ts';

export type Section = { name: string; heading: Line; lines: Line[] };
export type Body = { preamble: Line[]; sections: Section[] };

export function parseBody(text: string, start: number): Body {
  const body: Body = { preamble: [], sections: [] };
  for (const line of splitLines(text, start)) {
    const name = headingName(line);
    if (name) body.sections.push({ name, heading: line, lines: [] });
    else (body.sections.at(-1)?.lines ?? body.preamble).push(line);
  }
  return body;
}

export function isNamed(section: Section, name: string): boolean {
  return section.name.toLowerCase() === name.toLowerCase();
}

/** Whether git left conflict markers outside any code block. */
export function hasConflictMarkers(text: string): boolean {
  if (!text.includes('<<<<<<<') && !text.includes('>>>>>>>')) return false;
  return splitLines(text).some((line) => !line.fenced && /^(?:<{7}|>{7})(?: |$)/.test(line.text));
}

function headingName({ text, fenced }: Line): string | undefined {
  if (fenced || !/^##[ \t\u00a0]/.test(text)) return undefined;
  return legible(text.slice(3))
    .replaceAll('\u00a0', ' ')
    .trim()
    .replace(/(?::| ##)$/, '');
}
