// Syntax colours, from Prism. It is not in the bundle: each language is loaded when first in sight.
import { basename } from 'node:path';
import type * as Prism from 'prismjs';
import { requireUnbundled } from '../../src/base/install.ts';
import type { Style } from '../text/line.ts';
import type { CodeLine, Hunk } from './patch.ts';

/** A style for the characters of a line from `from` up to `to`. */
export type Stretch = { from: number; to: number; style: Style };

type Catalogue = { languages: Record<string, { alias?: string | string[] }> };

/** A hunk is coloured a block at a time. A block ends at an empty line, where few tokens go on. */
const BLOCK_LINES = { least: 20, most: 80 };
/** Some grammars take very long over a minified line. */
const LONGEST_LINE = 400;
const INSIDE_COMMENT = /^\s+\*(?: |\/|$)/;

/** The endings that Prism does not know as a language's name or alias. */
const LANGUAGES = new Map(
  Object.entries({
    javascript: 'mjs cjs',
    typescript: 'mts cts',
    c: 'h',
    cpp: 'cc cxx hpp hh',
    rust: 'rs',
    bash: 'zsh',
    json: 'jsonc',
    markup: 'htm vue svelte',
    elixir: 'ex exs',
    erlang: 'erl',
    clojure: 'clj',
    ocaml: 'ml',
    perl: 'pl',
    python: 'pyi',
    ruby: 'gemfile rake',
    hcl: 'tf',
    protobuf: 'proto',
    powershell: 'ps1',
  }).flatMap(([language, endings]) => endings.split(' ').map((ending) => [ending, language])),
);

const STYLES = new Map(
  (
    [
      [{ tone: 'faint', italic: true }, 'comment prolog doctype'],
      [{ tone: 'special' }, 'keyword atrule important tag selector'],
      [{ tone: 'warn' }, 'string char regex attr-value code-snippet'],
      [{ tone: 'accent' }, 'function class-name number boolean constant builtin'],
      [{ tone: 'accent' }, 'property key attr-name variable url'],
      [{ bold: true }, 'title bold'],
    ] satisfies [Style, string][]
  ).flatMap(([style, types]) => types.split(' ').map((type): [string, Style] => [type, style])),
);

const coloured = new WeakMap<CodeLine, Stretch[]>();
const blocks = new WeakMap<Hunk, Map<CodeLine, CodeLine[]>>();
const grammars = new Map<string, Prism.Grammar | undefined>();
let prism: typeof Prism | undefined;

export function syntaxOf(path: string, hunk: Hunk, line: CodeLine): Stretch[] {
  if (!coloured.has(line)) {
    const grammar = grammarFor(path);
    if (!grammar) return [];
    const block = blocksOf(hunk).get(line) ?? [];
    // The old text and the new are each a program, which the two mixed are not.
    const other = line.sign === '-' ? '+' : '-';
    colour(
      block.filter(({ sign }) => sign !== other),
      grammar,
    );
  }
  return coloured.get(line) ?? [];
}

function grammarFor(path: string): Prism.Grammar | undefined {
  const ending = basename(path).toLowerCase().split('.').at(-1) ?? '';
  if (!grammars.has(ending)) grammars.set(ending, loadGrammar(LANGUAGES.get(ending) ?? ending));
  return grammars.get(ending);
}

function loadGrammar(name: string): Prism.Grammar | undefined {
  const { languages } = requireUnbundled<Catalogue>('prismjs/components.json');
  const [id] =
    Object.entries(languages).find(([id, { alias = [] }]) => [id, alias].flat().includes(name)) ??
    [];
  if (!id || id === 'meta') return undefined;
  prism ??= requireUnbundled<typeof Prism>('prismjs/components/prism-core.js');
  requireUnbundled<(id: string) => void>('prismjs/components/index.js')(id);
  return prism.languages[id];
}

function blocksOf(hunk: Hunk): Map<CodeLine, CodeLine[]> {
  const known = blocks.get(hunk);
  if (known) return known;
  const found = new Map<CodeLine, CodeLine[]>();
  let block: CodeLine[] = [];
  for (const line of hunk.lines) {
    found.set(line, block);
    if (block.push(line) >= BLOCK_LINES[line.shown === '' ? 'least' : 'most']) block = [];
  }
  blocks.set(hunk, found);
  return found;
}

function colour(lines: CodeLine[], grammar: Prism.Grammar): void {
  const texts = lines.map(({ shown }) => (shown.length > LONGEST_LINE ? '' : shown));
  const opening = INSIDE_COMMENT.test(texts[0] ?? '') ? '/*' : '';
  const rows: Stretch[][] = [[]];
  let column = -opening.length;
  for (const { text, style } of piecesOf(
    prism?.tokenize(opening + texts.join('\n'), grammar) ?? [],
  )) {
    for (const [index, { length }] of text.split('\n').entries()) {
      if (index > 0) {
        rows.push([]);
        column = 0;
      }
      if (style) rows.at(-1)?.push({ from: column, to: column + length, style });
      column += length;
    }
  }
  for (const [index, line] of lines.entries()) coloured.set(line, rows[index] ?? []);
}

/** The text of nested tokens, each piece in the style of the innermost that has one. */
function piecesOf(stream: Prism.TokenStream, style?: Style): { text: string; style?: Style }[] {
  if (typeof stream === 'string') return [{ text: stream, style }];
  if (Array.isArray(stream)) return stream.flatMap((token) => piecesOf(token, style));
  return piecesOf(stream.content, STYLES.get(stream.type) ?? style);
}
