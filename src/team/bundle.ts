// A team file and the prompt files that it names, ready to be copied into a room.
import { readFileSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import type { Paths } from '../base/paths.ts';
import { promptPath } from './prompt-file.ts';
import { type KeyPath, readSource } from './source.ts';
import { TEAM_FILE } from './team.ts';

/** Paths that would leave the room's folder, or be taken for its records. */
const UNFIT = /^(\.\.\/|(items|decisions|refinements)\/|(BRIEF|PRD|now-head)\.md$)/i;

/** Each file's content by its path in the room. A prompt that cannot keep its path is moved. */
export function bundleTeam(file: string, paths: Paths): Map<string, string | Buffer> {
  const source = readSource(file);
  const { prompts, roles = {} } = source.data;
  const named: [KeyPath, string | undefined][] = [
    [['prompts', 'common'], prompts?.common],
    [['prompts', 'project'], prompts?.project],
    ...Object.entries(roles).map(([key, role]): [KeyPath, string | undefined] => [
      ['roles', key, 'prompt'],
      role.prompt,
    ]),
  ];
  const files = new Map<string, string | Buffer>();
  const edits: { span: [number, number]; place: string }[] = [];
  for (const [index, [key, name]] of named.entries()) {
    if (!name) continue;
    const from = promptPath(source, paths, name);
    const within = relative(dirname(file), from);
    const place = UNFIT.test(within) ? `prompts/${index + 1}-${basename(from)}` : within;
    const span = source.spanOf(key);
    files.set(place, readFileSync(from));
    if (span && place !== name) edits.push({ span, place });
  }
  let { text } = source;
  for (const { span, place } of edits.sort((a, b) => b.span[0] - a.span[0])) {
    text = text.slice(0, span[0]) + JSON.stringify(place) + text.slice(span[1]);
  }
  return files.set(TEAM_FILE, edits.length > 0 ? text : readFileSync(file));
}
