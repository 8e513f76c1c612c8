import { decode, type Encoding, encode, legible } from '../base/encoding.ts';
import { refuse } from '../base/errors.ts';
import { firstLineAt, listAt, replacedLinesAt, textAt } from './field.ts';
import { type FrontMatter, parseFrontMatter } from './front-matter.ts';
import { isBlank, type Line, lineAt } from './lines.ts';
import { readBlock, spellBlock } from './prose.ts';
import { type Body, isNamed, parseBody } from './sections.ts';
import { spellList, spellValue } from './values.ts';

export type FieldValue = string | readonly string[];

/**
 * A record's text, read as fields and sections and edited in place.
 * It keeps the text rather than a model of it, so what an edit does not touch cannot change.
 */
export class Document {
  #text: string;
  #encoding: Encoding;
  // Each is parsed on demand: listing a room needs little of most records.
  #parsedMatter: FrontMatter | undefined;
  #parsedBody: Body | undefined;

  constructor(text: string, encoding: Encoding = 'utf8') {
    this.#text = text;
    this.#encoding = encoding;
  }

  static fromBytes(bytes: Uint8Array): Document {
    const { text, encoding } = decode(bytes);
    return new Document(text, encoding);
  }

  /** A new record with these fields, and these sections still empty. */
  static create(fields: Record<string, FieldValue>, sections: readonly string[] = []): Document {
    const lines = Object.entries(fields).map(([key, value]) => `${key}: ${spell(value)}`.trimEnd());
    const body = sections.map((name) => `## ${name}\n`).join('\n');
    return new Document(`---\n${lines.join('\n')}\n---\n${body}`);
  }

  get text(): string {
    return this.#text;
  }

  get frontMatter(): FrontMatter {
    this.#parsedMatter ??= parseFrontMatter(this.#text);
    return this.#parsedMatter;
  }

  get body(): Body {
    this.#parsedBody ??= parseBody(this.#text, this.frontMatter.bodyStart);
    return this.#parsedBody;
  }

  /** The whole text, for showing. */
  readable(): string {
    return legible(this.#text).replace(/\r\n?/g, '\n');
  }

  toBytes(): Buffer {
    return encode({ text: this.#text, encoding: this.#encoding });
  }

  copy(): Document {
    return new Document(this.#text, this.#encoding);
  }

  /** Other text, saved the way this one was: same encoding, same line endings. */
  retyped(text: string): Document {
    return new Document(text.replace(/\r\n?|\n/g, this.#ending()), this.#encoding);
  }

  /** A field's value. A missing field reads as empty. */
  field(key: string): string {
    const at = this.frontMatter.fields.get(key);
    return at === undefined ? '' : textAt(this.#text, at);
  }

  list(key: string): string[] {
    const at = this.frontMatter.fields.get(key);
    return at === undefined ? [] : listAt(this.#text, at);
  }

  /** The lines under a heading, and under any repeat of it. */
  lines(section: string): Line[] {
    return this.body.sections.filter((it) => isNamed(it, section)).flatMap((it) => it.lines);
  }

  section(name: string): string {
    return readBlock(this.lines(name));
  }

  /** The text between the fields and the first section. */
  preamble(): string {
    return readBlock(this.body.preamble);
  }

  setField(key: string, value: FieldValue): void {
    if (this.frontMatter.state === 'absent') this.#splice(0, 0, this.#joined(['---', '---']));
    const spelled = spell(value);
    const at = this.frontMatter.fields.get(key);
    if (at === undefined) {
      const { end } = this.frontMatter;
      this.#splice(end, end, this.#joined([`${key}: ${spelled}`.trimEnd()]));
      return;
    }
    const below = replacedLinesAt(this.#text, at);
    const [first, last] = [below[0], below.at(-1)];
    if (first && last) this.#splice(first.start, last.end, '');
    let old = firstLineAt(this.#text, at);
    // In a quoted text that goes on below, what looks like a comment is part of the text.
    if (first && /^["']/.test(old)) old = lineAt(this.#text, at).text.trimStart();
    const start = this.#text.indexOf(old, at);
    if (old !== '' && spelled !== '') this.#splice(start, start + old.length, spelled);
    else this.#splice(at, start + old.length, spelled && ` ${spelled}`);
  }

  /** Adds lines that are already spelled, making the section when it is missing. */
  append(section: string, lines: string[]): void {
    const { heading, lines: existing } = this.#ensureSection(section);
    const { end } = existing.findLast((line) => !isBlank(line)) ?? heading;
    this.#replaceInBody(end, end, lines);
  }

  replaceLines(old: Line[], lines: string[]): void {
    const [first, last] = [old[0], old.at(-1)];
    if (first && last) this.#replaceInBody(first.start, last.end, lines);
  }

  setSection(name: string, text: string): void {
    const { heading, lines } = this.#ensureSection(name);
    const last = lines.findLast((line) => !isBlank(line)) ?? heading;
    this.#replaceInBody(heading.end, last.end, spellBlock(text));
  }

  setPreamble(text: string): void {
    const { bodyStart } = this.frontMatter;
    const end = this.body.sections[0]?.heading.start ?? this.#text.length;
    const gap = this.body.sections.length > 0 ? [''] : [];
    this.#replaceInBody(bodyStart, end, [...spellBlock(text), ...gap]);
  }

  #ensureSection(name: string): Body['sections'][number] {
    const find = () => this.body.sections.findLast((section) => isNamed(section, name));
    if (!find()) {
      const last = (this.body.sections.at(-1)?.lines ?? this.body.preamble).at(-1);
      const gap = last && isBlank(last) ? [] : [''];
      this.#replaceLines(this.#text.length, this.#text.length, [...gap, `## ${name}`]);
    }
    return find() ?? refuse(`"${name}" cannot be a section's name. Use plain words.`, 'usage');
  }

  #replaceInBody(start: number, end: number, lines: string[]): void {
    const outline = () => this.body.sections.map((section) => section.name).join('\n');
    const [text, before] = [this.#text, outline()];
    this.#replaceLines(start, end, lines);
    if (outline() === before) return;
    this.#splice(0, this.#text.length, text);
    refuse('The record has a code fence that is never closed. Close it, then try again.');
  }

  #replaceLines(start: number, end: number, lines: string[]): void {
    const followsUnendedLine = start > 0 && !/[\r\n]/.test(this.#text.charAt(start - 1));
    this.#splice(start, end, this.#joined(followsUnendedLine ? ['', ...lines] : lines));
  }

  #joined(lines: string[]): string {
    const ending = this.#ending();
    return lines.map((line) => line + ending).join('');
  }

  #ending(): string {
    return /\r\n?|\n/.exec(this.#text)?.[0] ?? '\n';
  }

  #splice(start: number, end: number, text: string): void {
    this.#text = this.#text.slice(0, start) + text + this.#text.slice(end);
    this.#parsedMatter = undefined;
    this.#parsedBody = undefined;
  }
}

function spell(value: FieldValue): string {
  return typeof value === 'string' ? spellValue(value) : spellList(value);
}
