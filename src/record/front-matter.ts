// Finds where a record's fields are.
import { textAt } from './field.ts';
import { isBlank, lineAt, lineEnd, startsAt } from './lines.ts';

/** Holds only offsets, since every listing makes one of these for each record. */
export type FrontMatter = {
  state: 'closed' | 'unclosed' | 'absent';
  /** Where the text after each lower-case key's colon starts. Of a repeated key, the last. */
  fields: Map<string, number>;
  /** Keys that appear again with another value. */
  contradicted: string[];
  /** Where the closing `---` starts. */
  end: number;
  bodyStart: number;
};

const KEY = /[A-Za-z_][\w -]*:/y;
const PLAIN_KEY = /[a-z_]+:/y;
const RULE = /---[^\S\r\n]*(?![^\r\n])/y;

export function parseFrontMatter(text: string): FrontMatter {
  const fields = new Map<string, number>();
  const matter: FrontMatter = { state: 'absent', fields, contradicted: [], end: 0, bodyStart: 0 };
  let first = lineAt(text, 0);
  while (isBlank(first) && first.end < text.length) first = lineAt(text, first.end);
  if (!startsAt(RULE, text, first.start)) return matter;

  matter.state = 'unclosed';
  for (let at = first.end; at < text.length; at = lineEnd(text, at)) {
    if (startsAt(PLAIN_KEY, text, at)) {
      addField(matter, text, text.slice(at, PLAIN_KEY.lastIndex - 1), PLAIN_KEY.lastIndex);
    } else if (startsAt(KEY, text, at)) {
      addField(matter, text, normalKey(text.slice(at, KEY.lastIndex - 1)), KEY.lastIndex);
    } else if (startsAt(RULE, text, at)) {
      matter.state = 'closed';
      matter.end = at;
      matter.bodyStart = lineEnd(text, at);
      break;
    } else if (text.startsWith('## ', at)) break;
  }
  return matter;
}

/** `Depends-On` and `depends on` are both `depends_on`. */
export function normalKey(typed: string): string {
  return typed.trim().toLowerCase().replace(/[ -]/g, '_');
}

function addField({ fields, contradicted }: FrontMatter, text: string, key: string, at: number) {
  const earlier = fields.get(key);
  if (earlier !== undefined && textAt(text, earlier) !== textAt(text, at)) {
    contradicted.push(key);
  }
  fields.set(key, at);
}
