// YAML front matter, read by gray-matter.
import { createRequire } from 'node:module';
import type GrayMatter from 'gray-matter';

export type FrontMatterFile = {
  /** Every scalar is text, so `01` and dates stay as written. Absent when the YAML is invalid. */
  fields?: Record<string, unknown>;
  /** The text between the two `---` lines. */
  header: string;
  body: string;
};

/** Nothing may follow the dashes: gray-matter runs what comes after `---js` as JavaScript. */
const OPENING_LINE = /^---[ \t]*\r?\n/;

/** A text with no front matter, or with one that is never closed, is all body. */
export function splitFrontMatter(text: string): FrontMatterFile {
  const trimmed = text.trimStart();
  if (!OPENING_LINE.test(trimmed) || !trimmed.includes('\n---')) {
    return { fields: {}, header: '', body: text };
  }
  // Loaded here because most commands never read any YAML.
  const require = createRequire(import.meta.url);
  const matter: typeof GrayMatter = require('gray-matter');
  // Giving options also turns off its cache, which never shrinks and remembers an error as `{}`.
  const read = (options: object) => {
    const { data, matter: header, content: body } = matter(trimmed, options);
    return { fields: data ?? {}, header, body };
  };
  try {
    return read({ schema: require('js-yaml').FAILSAFE_SCHEMA });
  } catch {
    return { ...read({ engines: { yaml: () => ({}) } }), fields: undefined };
  }
}
