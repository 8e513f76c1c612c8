// A row of styled text. Everything on screen is made by `span`, so no escape sequence gets there.
import { displayable, sliceText, textWidth } from './width.ts';

export type Tone = 'accent' | 'good' | 'warn' | 'bad' | 'special' | 'faint';

/** A background in a diff: of a line, of its number and sign, or of the words that changed. */
export type Tint = `${'added' | 'removed'}${'' | 'Sign' | 'Word'}`;

/** Wraps text in colour codes. */
export type Paint = (text: string) => string;

export type Style = {
  tone?: Tone;
  tint?: Tint;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  inverse?: boolean;
  /** On the bar that marks the selection. */
  selected?: boolean;
  /** Colours that are not ours to choose: a live pane's, a QR code's. */
  paint?: Paint;
};

export type Span = { text: string; width: number; style: Style };
export type Line = Span[];

/** What `line` joins. Anything empty or false is left out. */
export type Part = string | Span | Line | false | undefined;

/** Lines that may be made only when they are scrolled to. An array is one. */
export type Lines = { length: number; slice(start: number, end: number): Line[] };

const PLAIN: Style = {};

export function span(raw: string, style: Style = PLAIN): Span {
  const text = displayable(raw);
  return { text, width: textWidth(text), style };
}

export function line(...parts: Part[]): Line {
  return parts.flatMap((part) => {
    if (!part) return [];
    return typeof part === 'string' ? span(part) : part;
  });
}

export function joined(parts: Part[], separator: Part = faint(' · ')): Line {
  const present = parts.map((part) => line(part)).filter((part) => widthOf(part) > 0);
  return present.flatMap((part, index) => (index === 0 ? part : line(separator, part)));
}

export const bold = (text: string): Span => span(text, { bold: true });
export const faint = (text: string): Span => span(text, { tone: 'faint' });
export const toned = (tone: Tone | undefined, text: string): Span => span(text, { tone });
export const keyCap = (text: string): Span => span(text, { tone: 'accent', bold: true });

export function blank(width: number): Span {
  const cells = Math.max(0, width);
  return { text: ' '.repeat(cells), width: cells, style: PLAIN };
}

export function restyled(spans: Line, style: Style): Line {
  return spans.map((piece) => ({ ...piece, style: { ...piece.style, ...style } }));
}

export function widthOf(spans: Line): number {
  return spans.reduce((sum, { width }) => sum + width, 0);
}

export function sliceLine(spans: Line, start: number, end: number): Line {
  const sliced: Line = [];
  let column = 0;
  for (const piece of spans) {
    const from = Math.max(0, start - column);
    const to = Math.min(piece.width, end - column);
    if (to - from === piece.width) sliced.push(piece);
    else if (to > from) {
      sliced.push({ text: sliceText(piece.text, from, to), width: to - from, style: piece.style });
    }
    column += piece.width;
  }
  return sliced;
}

/** At most `width` cells, ending in an ellipsis if anything was cut. */
export function clipped(part: Part, width: number): Line {
  const spans = line(part);
  if (widthOf(spans) <= width) return spans;
  if (width <= 0) return [];
  const kept = sliceLine(spans, 0, width - 1);
  return [...kept, span('…', kept.at(-1)?.style)];
}

/** Exactly `width` cells. */
export function fitted(
  part: Part,
  width: number,
  align: 'left' | 'right' | 'centre' = 'left',
): Line {
  const spans = clipped(part, width);
  const spare = width - widthOf(spans);
  if (spare <= 0) return spans;
  if (align === 'left') return [...spans, blank(spare)];
  const before = align === 'right' ? spare : Math.floor(spare / 2);
  return [blank(before), ...spans, blank(spare - before)];
}

/** One part at each end of `width` cells. The left one gives way. */
export function spread(left: Part, right: Part, width: number): Line {
  const end = clipped(right, width);
  const room = width - widthOf(end);
  if (room === width || room === 0) return fitted(room === 0 ? end : left, width);
  return [...fitted(left, room - 1), blank(1), ...end];
}

/** The first of these that fits, or else the last. */
export function firstThatFits(width: number, ...choices: Line[]): Line {
  return choices.find((choice) => widthOf(choice) <= width) ?? choices.at(-1) ?? [];
}
