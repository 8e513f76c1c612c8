import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import {
  faint,
  fitted,
  joined,
  type Line,
  line,
  type Style,
  span,
  toned,
  widthOf,
} from './line.ts';
import { hanging, paragraphs, stacked, wrapped } from './wrap.ts';

/** Parsing can take seconds on huge or very odd text, which is then shown as it was written. */
const MOST_CHARACTERS = 100_000;
const MOST_MARKS_IN_A_BLOCK = 400;

const MARKUP = /[*_`[|#>\\]|^\s*(?:[-+=]|\d+[.)])|\n{3}/m;
const BREAK = span('');

export function markdown(text: string, width: number): Line[] {
  const source = text.trim();
  if (source === '') return [];
  if (!MARKUP.test(source) || !isQuickToParse(source)) return paragraphs(source, width);
  return stacked(...Lexer.lex(source, { gfm: true, breaks: true }).map((it) => block(it, width)));
}

/** A title or a label, in which only `code` is markup: a `*` there is more likely a glob. */
export function withCode(text: string, style: Style = {}): Line {
  const code: Style = { tone: 'special', ...style };
  return text
    .split(/`([^`]+)`/)
    .flatMap((part, index) => (part ? span(part, index % 2 ? code : style) : []));
}

function isQuickToParse(text: string): boolean {
  if (text.length > MOST_CHARACTERS) return false;
  const marksIn = (part: string) => part.match(/[*_[>~`]|[-+.] (?=[-+\d])/g)?.length ?? 0;
  return text.split('\n\n').every((part) => marksIn(part) <= MOST_MARKS_IN_A_BLOCK);
}

function block(any: Token, width: number): Line[] {
  const token = any as MarkedToken;
  switch (token.type) {
    case 'space':
    case 'checkbox':
      return [];
    case 'heading':
      return prose(token.tokens, width, {
        bold: true,
        tone: token.depth < 3 ? 'accent' : undefined,
      });
    case 'paragraph':
    case 'text':
      return prose(token.tokens ?? [token], width, {});
    case 'code':
      return paragraphs(token.text, width - 2, { tone: 'special' }).map((row) => line('  ', row));
    case 'blockquote':
      return stacked(...token.tokens.map((inner) => block(inner, width - 2))).map((row) =>
        line(faint('│ '), row),
      );
    case 'list':
      return token.items.flatMap((item, index) => listItem(token, item, index, width));
    case 'table':
      return table(token, width);
    case 'hr':
      return [[faint('─'.repeat(Math.max(1, width)))]];
    default:
      return paragraphs(token.raw.trim(), width);
  }
}

function prose(tokens: Token[], width: number, style: Style): Line[] {
  const rows: Line[] = [[]];
  for (const piece of inline(tokens, style)) {
    if (piece === BREAK) rows.push([]);
    else rows.at(-1)?.push(piece);
  }
  return rows.flatMap((row) => wrapped(row, width));
}

function inline(tokens: Token[], style: Style): Line {
  return (tokens as MarkedToken[]).flatMap((token) => {
    switch (token.type) {
      case 'strong':
        // `__init__` is a name.
        if (token.raw.startsWith('_')) return span(token.raw, style);
        return inline(token.tokens, { ...style, bold: true });
      case 'em':
        return inline(token.tokens, { ...style, italic: true });
      case 'codespan':
        return span(token.text, { ...style, tone: 'special' });
      case 'br':
        return BREAK;
      case 'checkbox':
        return [];
      case 'escape':
        return span(token.text, style);
      case 'link': {
        const hasOwnText = !token.href.endsWith(token.text);
        const text = inline(token.tokens, { ...style, underline: true });
        return line(text, hasOwnText && faint(` (${token.href})`));
      }
      default:
        return span(token.raw, style);
    }
  });
}

function listItem(list: Tokens.List, item: Tokens.ListItem, index: number, width: number): Line[] {
  const bullet = faint(list.ordered ? `${Number(list.start) + index}. ` : '• ');
  const box = item.checked ? toned('good', '✓ ') : faint('○ ');
  const marker = item.task ? box : bullet;
  return hanging(
    marker,
    item.tokens.flatMap((token) => block(token, width - marker.width)),
  );
}

/** A table too wide for the pane becomes one paragraph a row, so that nothing is cut. */
function table({ header, rows }: Tokens.Table, width: number): Line[] {
  const cells = [header, ...rows].map((row, index) =>
    row.map((cell) => inline(cell.tokens, { bold: index === 0 })),
  );
  const widths = header.map((_, at) => Math.max(...cells.map((row) => widthOf(row[at] ?? []))));
  if (widths.reduce((sum, each) => sum + each + 2, -2) > width) {
    return cells.flatMap((row) => wrapped(joined(row), width, faint('• ')));
  }
  return cells.map((row) =>
    joined(
      row.map((cell, at) => fitted(cell, widths[at] ?? 0)),
      '  ',
    ),
  );
}
