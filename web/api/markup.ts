// Markdown as a tree of a few tags whose only attribute is a list's first number, so a record can
// carry no link, image or script into the page. HTML in the source stays text.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';

export type Markup = string | { tag: string; children: Markup[]; start?: number };

/** Parsing time grows with the square of unmatched marks, and the server has one thread. */
const LONGEST_PARSED = 60_000;
const MOST_MARKS = 2000;

export function markupOf(markdown: string): Markup[] {
  const isTooMuch =
    markdown.length > LONGEST_PARSED || markdown.split(/[*_~[>]/).length > MOST_MARKS;
  if (isTooMuch) return [tagged('pre', [markdown])];
  try {
    // Records put one requirement or result on each line.
    return allOf(Lexer.lex(markdown, { gfm: true, breaks: true }));
  } catch {
    return [tagged('pre', [markdown])];
  }
}

function tagged(tag: string, children: Markup[] = []): Markup {
  return { tag, children };
}

function allOf(tokens: Token[]): Markup[] {
  return (tokens as MarkedToken[]).flatMap(convert);
}

function convert(token: MarkedToken): Markup | Markup[] {
  switch (token.type) {
    case 'space':
      return [];
    case 'br':
    case 'hr':
      return tagged(token.type);
    case 'heading':
      return tagged('h3', allOf(token.tokens));
    case 'paragraph':
      return tagged('p', allOf(token.tokens));
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return tagged(token.type, allOf(token.tokens));
    case 'code':
      return tagged('pre', [token.text]);
    case 'codespan':
      return tagged('code', [token.text]);
    case 'list':
      if (!token.ordered) return tagged('ul', allOf(token.items));
      return {
        tag: 'ol',
        start: Number(token.start),
        children: token.items.map((item) => tagged('li', allOf(item.tokens))),
      };
    case 'list_item':
      return tagged(token.task ? 'div' : 'li', allOf(token.tokens));
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ ';
    case 'table':
      return tagged('table', [
        row('th', token.header),
        ...token.rows.map((cells) => row('td', cells)),
      ]);
    case 'link':
      return isOwnAddress(token) ? token.text : [...allOf(token.tokens), ` (${token.href})`];
    case 'escape':
      return token.text;
    case 'text':
      return token.tokens ? allOf(token.tokens) : token.raw;
    default:
      return token.raw;
  }
}

/** The parser gives an e-mail address or a `www.` name a scheme of its own. */
function isOwnAddress({ text, href }: Tokens.Link): boolean {
  return ['', 'mailto:', 'http://'].some((scheme) => scheme + text === href);
}

function row(tag: string, cells: Tokens.TableCell[]): Markup {
  return tagged(
    'tr',
    cells.map((cell) => tagged(tag, allOf(cell.tokens))),
  );
}
