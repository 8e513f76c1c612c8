// A team file and the prompt files that it names, ready to be copied into a room.
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname, relative } from 'node:path';
import { refuse } from '../base/errors.ts';
import { ifExists } from '../base/files.ts';
import type { Home } from '../record/home.ts';
import { parseTeam } from './parse.ts';
import { promptPath } from './prompt-file.ts';
import { type KeyPath, readSource } from './source.ts';
import { refuseProblems, TEAM_FILE } from './team.ts';

/** Paths that would leave the room's folder, or be taken for its records. */
const UNFIT = /^(\.\.\/|(items|decisions|refinements)\/|(BRIEF|PRD|now-head)\.md$)/i;

/** Each file's content by its path in the room. A prompt that cannot keep its path is moved. */
export function bundleTeam(file: string, home: Home): Map<string, string | Buffer> {
  if (!ifExists(() => statSync(file))?.isFile())
    refuse(`There is no team file ${file}. Check the path.`);
  refuseProblems(parseTeam(file, { paths: home, config: home.config() }).problems);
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
    const from = promptPath(source, home, name);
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
