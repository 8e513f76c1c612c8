// Reads the prompts that a team file names or holds.

import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { ifExists } from '../base/files.ts';
import { type FrontMatterFile, splitFrontMatter } from '../base/front-matter.ts';
import { expandHome, type Paths } from '../base/paths.ts';
import { didYouMean, lineNumberAt, oneLine } from '../base/text.ts';
import { PLACEHOLDER, PLACEHOLDERS } from './prompt.ts';
import { type KeyPath, readText, type Source } from './source.ts';

/** A Claude Code agent file also gives a summary and a model. */
export type PromptFile = { text: string; summary?: string; model?: string };

export function promptPath(source: Source, paths: Paths, name: string): string {
  return expandHome(name, paths.user, dirname(source.file));
}

export function readPromptFile(
  source: Source,
  paths: Paths,
  path: KeyPath,
  name: string | undefined,
): PromptFile {
  if (!name) return { text: '' };
  const file = promptPath(source, paths, name);
  if (name.length > 255 || !ifExists(() => statSync(file))?.isFile()) {
    const fix = /\s/.test(name) ? 'For the text itself, use prompt_text.' : 'Create it.';
    source.complain(path, `there is no prompt file ${oneLine(file)}. ${fix}`);
    return { text: '' };
  }
  const content = readText(file, source.problems) ?? '';
  for (const { offset, message } of unknownPlaceholders(content)) {
    source.problems.push({ file, line: lineNumberAt(content, offset), message });
  }
  const parts = splitFrontMatter(content);
  const model = fieldOf(parts, 'model');
  return {
    text: parts.body.trim(),
    summary: fieldOf(parts, 'description'),
    model: model === 'inherit' ? undefined : model,
  };
}

/** Agent files often have a description that is not valid YAML, so its line is the fallback. */
function fieldOf({ fields, header }: FrontMatterFile, key: string): string | undefined {
  const value = fields ? fields[key] : new RegExp(`^${key}:(.*)`, 'm').exec(header)?.[1];
  return (typeof value === 'string' && oneLine(value)) || undefined;
}

export function unknownPlaceholders(text: string): { offset: number; message: string }[] {
  const known: readonly string[] = PLACEHOLDERS;
  const unknown = [...text.matchAll(PLACEHOLDER)].filter(([, name = '']) => !known.includes(name));
  return unknown.slice(0, 20).map(({ 0: whole, 1: name = '', index }) => {
    const fix = didYouMean(name, known) || ` The known ones are ${known.join(', ')}.`;
    return { offset: index, message: `unknown placeholder ${whole}.${fix}` };
  });
}
