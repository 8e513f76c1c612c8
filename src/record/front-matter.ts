import { isBlank, type Line, lineAt } from './lines.ts';
import { commentStart } from './values.ts';

export type Field = {
  line: Line;
  /** The value as written, without its comment. */
  spelled: string;
  /** Where that value starts in the record's text. */
  valueStart: number;
  /** YAML-style `- entry` lines under the key. */
  blockLines: Line[];
};

export type FrontMatter = {
  state: 'closed' | 'unclosed' | 'absent';
  /** By lower-case key. Of a repeated key, the last. */
  fields: Map<string, Field>;
  /** Keys that appear again with another value. */
  contradicted: string[];
  /** Where the closing `---` starts. */
  end: number;
  bodyStart: number;
};

const KEY = /^[A-Za-z_][\w -]*(?=:)/;
const BLOCK_ENTRY = /^\s*-\s/;

export function parseFrontMatter(text: string): FrontMatter {
  const matter: FrontMatter = {
    state: 'absent',
    fields: new Map(),
    contradicted: [],
    end: 0,
    bodyStart: 0,
  };
  let line = lineAt(text, 0);
  while (isBlank(line) && line.end < text.length) line = lineAt(text, line.end);
  if (!isRule(line)) return matter;

  let latest: Field | undefined;
  while (line.end < text.length && !line.text.startsWith('## ')) {
    line = lineAt(text, line.end);
    if (isRule(line)) return { ...matter, state: 'closed', end: line.start, bodyStart: line.end };
    const key = KEY.exec(line.text)?.[0];
    if (key) latest = addField(matter, key, line);
    else if (BLOCK_ENTRY.test(line.text)) latest?.blockLines.push(line);
  }
  return { ...matter, state: 'unclosed' };
}

export function blockEntry({ text }: Line): string {
  const rest = text.slice(text.indexOf('-') + 1);
  return rest.slice(0, commentStart(rest)).trim();
}

function isRule({ text }: Line): boolean {
  return text.startsWith('---') && text.trimEnd() === '---';
}

function addField(matter: FrontMatter, typedKey: string, line: Line): Field {
  const afterColon = typedKey.length + 1;
  const rest = line.text.slice(afterColon);
  const padded = rest.slice(0, commentStart(rest));
  const spelled = padded.trim();
  const padding = spelled === '' ? 0 : padded.length - padded.trimStart().length;
  const field = { line, spelled, valueStart: line.start + afterColon + padding, blockLines: [] };

  const key = normalKey(typedKey);
  const earlier = matter.fields.get(key);
  if (earlier && earlier.spelled !== spelled) matter.contradicted.push(key);
  matter.fields.set(key, field);
  return field;
}

/** `Depends-On` and `depends on` are both `depends_on`. */
export function normalKey(typed: string): string {
  return /^[a-z_]+$/.test(typed) ? typed : typed.trim().toLowerCase().replace(/[ -]/g, '_');
}
