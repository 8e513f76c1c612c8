import { blank, type Line, line, type Part, type Span, type Style, span, widthOf } from './line.ts';
import { charactersOf, textWidth } from './width.ts';

/** Breaks a line between words. `marker` starts the first row, and the others line up under it. */
export function wrapped(part: Part, width: number, marker?: Part): Line[] {
  const spans = line(part);
  const room = Math.max(2, width - widthOf(line(marker)));
  return hanging(marker, widthOf(spans) <= room ? [spans] : breakUp(spans, room));
}

/** Wraps text that has line breaks of its own, and keeps them. */
export function paragraphs(text: string, width: number, style?: Style): Line[] {
  return text.split('\n').flatMap((row) => wrapped(span(row.replaceAll('\t', '  '), style), width));
}

export function hanging(marker: Part, rows: Line[]): Line[] {
  const start = line(marker);
  if (start.length === 0) return rows;
  const indent = [blank(widthOf(start))];
  return rows.map((row, index) => [...(index === 0 ? start : indent), ...row]);
}

/** Blocks with an empty row between them. */
export function stacked(...blocks: (Line[] | false | undefined | '')[]): Line[] {
  const present = blocks.filter((block): block is Line[] => Boolean(block && block.length > 0));
  return present.flatMap((block, index) => (index === 0 ? block : [[], ...block]));
}

function breakUp(spans: Line, width: number): Line[] {
  const rows: Line[] = [[]];
  let used = 0;
  const newRow = () => {
    rows.push([]);
    used = 0;
  };
  const put = (piece: Span) => {
    const row = rows.at(-1) as Line;
    const last = row.at(-1);
    if (last?.style === piece.style) {
      row[row.length - 1] = {
        ...last,
        text: last.text + piece.text,
        width: last.width + piece.width,
      };
    } else row.push(piece);
    used += piece.width;
  };
  for (const word of wordsOf(spans)) {
    const size = widthOf(word);
    if (used + size <= width) word.forEach(put);
    else if (word[0]?.text.startsWith(' ')) used = width;
    else if (size <= width) {
      newRow();
      word.forEach(put);
    } else {
      for (const character of word.flatMap(splitSpan)) {
        if (used + character.width > width) newRow();
        put(character);
      }
    }
  }
  return rows;
}

/** Words and the gaps between them. A word may change style in the middle. */
function wordsOf(spans: Line): Line[] {
  const words: Line[] = [];
  let isInWord = false;
  for (const { text: whole, style } of spans) {
    for (const text of whole.match(/ +|[^ ]+/g) ?? []) {
      const piece = { text, width: textWidth(text), style };
      const isWord = !text.startsWith(' ');
      if (isWord && isInWord) words.at(-1)?.push(piece);
      else words.push([piece]);
      isInWord = isWord;
    }
  }
  return words;
}

function splitSpan({ text: whole, style }: Span): Span[] {
  return Array.from(charactersOf(whole), (text) => ({ text, width: textWidth(text), style }));
}
