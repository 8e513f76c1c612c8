// Turns a team file into a Team, gathering every problem on the way.
import { dirname, resolve } from 'node:path';
import { expandHome } from '../base/paths.ts';
import { checkTeam } from './checks.ts';
import { readPromptFile } from './prompt-file.ts';
import type { RoleEntry } from './schema.ts';
import { readSource, type Source } from './source.ts';
import { NO_TEAM, type Problem, type Role, type Team, type TeamContext } from './team.ts';

export function parseTeam(file: string, context: TeamContext): { team: Team; problems: Problem[] } {
  const source = readSource(file);
  const { owner, project, max_turns, repo, storage, sessions, permissions, prompts } = source.data;
  const { paths } = context;
  const volume = storage?.volume && expandHome(storage.volume, paths.user, '/');
  const commands = {
    bootstrap: repo?.bootstrap?.trim() || undefined,
    gate: repo?.gate?.trim() || undefined,
    teardown: repo?.teardown?.trim() || undefined,
  };
  const team: Team = {
    file,
    owner,
    project,
    commands,
    maxTurns: max_turns ?? NO_TEAM.maxTurns,
    repo: {
      land: repo?.land ?? NO_TEAM.repo.land,
      base: repo?.base || undefined,
      github: repo?.github,
      docsRepos: repo?.docs_repos ?? [],
      copy: repo?.copy ?? [],
      ...commands,
      bootstrapTimeoutMs: repo?.bootstrap_timeout ?? NO_TEAM.repo.bootstrapTimeoutMs,
      gateTimeoutMs: repo?.gate_timeout ?? NO_TEAM.repo.gateTimeoutMs,
      gateMaxBlocks: repo?.gate_max_blocks ?? NO_TEAM.repo.gateMaxBlocks,
    },
    storage: volume ? { volume, folder: resolve(volume, storage?.root ?? '') } : undefined,
    sessions: withWrappersLocated(sessions ?? {}, (path) =>
      expandHome(path, paths.user, context.checkout ?? dirname(file)),
    ),
    permissions: { ...NO_TEAM.permissions, ...permissions },
    prompts: (['common', 'project'] as const).map(
      (layer) => readPromptFile(source, paths, ['prompts', layer], prompts?.[layer]).text,
    ),
    roles: source.roleNames.map((key) => parseRole(source, key, context)),
  };
  checkTeam(source, team, context);
  return { team, problems: inReadingOrder(source) };
}

/** A wrapper's program is found from the main checkout, not from the worktree that it runs in. */
function withWrappersLocated(
  sessions: Team['sessions'],
  locate: (path: string) => string,
): Team['sessions'] {
  for (const { wrapper } of Object.values(sessions)) {
    if (wrapper?.[0]?.includes('/')) wrapper[0] = locate(wrapper[0]);
  }
  return sessions;
}

function parseRole(source: Source, key: string, { paths, checkout }: TeamContext): Role {
  const entry = source.data.roles?.[key] ?? {};
  const file = readPromptFile(source, paths, ['roles', key, 'prompt'], entry.prompt);
  const located = (path: string | undefined) =>
    path ? expandHome(path, paths.user, checkout ?? '/') : undefined;
  const workdir = located(entry.workdir?.path);
  const env = Object.entries(entry.env ?? {}).map(([name, value]) => [
    name,
    value.replace(/^~(?=$|\/)/, () => paths.user),
  ]);
  return {
    name: key.toLowerCase(),
    title: entry.title ?? key.toLowerCase(),
    summary: entry.summary ?? file.summary,
    kind: entry.kind,
    next: entry.next?.toLowerCase() ?? 'sender',
    kickoff: entry.kickoff,
    workdir: { type: entry.workdir?.type ?? (workdir ? 'project' : 'worktree'), path: workdir },
    tier: entry.tier,
    model: entry.model ?? file.model,
    effort: entry.effort,
    permissionMode: entry.permission_mode,
    gateOnStop: entry.gate_on_stop ?? false,
    prompt: [file.text, entry.prompt_text?.trim()].filter(Boolean).join('\n\n'),
    skills: skillsOf(entry),
    env: Object.fromEntries(env),
    tmpdir: located(entry.tmpdir),
    permissions: { ...NO_TEAM.permissions, ...entry.permissions },
    target: entry.target,
    backend: entry.backend,
  };
}

function skillsOf({ skills = [] }: RoleEntry): Role['skills'] {
  return skills.flatMap((skill) =>
    typeof skill === 'string'
      ? [{ name: skill }]
      : Object.entries(skill).map(([name, when]) => ({ name, when })),
  );
}

/** The team file first. A prompt file that two roles share is reported once. */
function inReadingOrder({ file, problems }: Source): Problem[] {
  const unique = new Map(problems.map((problem) => [JSON.stringify(problem), problem]));
  const place = (problem: Problem) => (problem.file === file ? '' : problem.file);
  return [...unique.values()].sort((a, b) => place(a).localeCompare(place(b)) || a.line - b.line);
}
