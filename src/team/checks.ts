// What a schema cannot see: how a team file's values fit each other, the config and the disk.

import { existsSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { isAbsolute, normalize } from 'node:path';
import { backendNames } from '../agents/registry.ts';
import { didYouMean, listed, shorten } from '../base/text.ts';
import { memberNameObjection } from '../room/member-name.ts';
import { isWithin, overlap } from './folders.ts';
import { unknownPlaceholders } from './prompt-file.ts';
import { REPO_NAME, type RoleEntry } from './schema.ts';
import type { Source } from './source.ts';
import { type Role, seatsOf, type Team, type TeamContext } from './team.ts';

const SEAT_KEYS = ['next', 'kickoff', 'workdir'] as const;
const MOST_DOCS_REPOS = 10;
const ROOTED = /^(\/|~($|\/))/;

type RoleCheck = {
  role: Role;
  entry: RoleEntry;
  team: Team;
  context: TeamContext;
  complain(key: string | undefined, message: string): void;
};

export function checkTeam(source: Source, team: Team, context: TeamContext): void {
  checkRepo(source, team);
  checkDocsRepos(source, team);
  for (const name of Object.keys(team.sessions)) {
    const message = notAmong(name, backendNames(context.config), 'backend');
    if (message) source.complain(['sessions', name], message);
  }
  for (const [index, role] of team.roles.entries()) {
    const key = source.roleNames[index] ?? '';
    const check: RoleCheck = {
      role,
      entry: source.data.roles?.[key] ?? {},
      team,
      context,
      complain: (field, message) => source.complain(['roles', key, field ?? ''], message),
    };
    for (const run of [checkName, checkChoices, checkTexts, checkTmpdir]) run(check);
  }
}

function notAmong(name: string | undefined, known: string[], noun: string): string | undefined {
  if (name === undefined || known.includes(name)) return undefined;
  return `there is no ${noun} "${name}".${didYouMean(name, known) || ` Use ${listed(known, 'or', 12)}.`}`;
}

function checkRepo({ complain, data }: Source, { repo, storage }: Team): void {
  for (const [index, path] of repo.copy.entries()) {
    if (isAbsolute(path) || /^(~|\.|\.\.|\.git)($|\/)/.test(normalize(path))) {
      const message = `copy takes files and folders inside the checkout, and "${path}" is not one.`;
      complain(['repo', 'copy', index], message);
    } else if (path.includes('*')) {
      complain(['repo', 'copy', index], `copy takes no patterns. Put ${path} in .worktreeinclude.`);
    }
  }
  if (data.storage && !ROOTED.test(data.storage.volume ?? '')) {
    complain(['storage', 'volume'], 'storage.volume must be the full path of a mounted volume.');
  } else if (storage && !isWithin(storage.folder, storage.volume)) {
    complain(['storage', 'root'], `storage.root must be a folder on ${storage.volume}.`);
  }
}

function checkDocsRepos({ complain }: Source, { repo: { github, docsRepos } }: Team): void {
  if (docsRepos.length > MOST_DOCS_REPOS) {
    complain(['repo', 'docs_repos'], `docs_repos takes at most ${MOST_DOCS_REPOS} repos.`);
    return;
  }
  const names = docsRepos.map((name) => name.toLowerCase());
  for (const [index, name] of names.entries()) {
    const fault =
      (!REPO_NAME.test(name) && 'is not a GitHub repo as owner/name. Correct it') ||
      (name === github?.toLowerCase() && 'is repo.github itself. Remove it') ||
      (names.indexOf(name) < index && 'is there twice. Remove one');
    if (fault)
      complain(
        ['repo', 'docs_repos', index],
        `"${shorten(docsRepos[index] ?? '', 60)}" in docs_repos ${fault}.`,
      );
  }
}

function checkName({ role, entry, team, complain }: RoleCheck): void {
  if (team.roles.find(({ name }) => name === role.name) !== role) {
    complain(undefined, `duplicate name: two roles are "${role.name}" in lower case. Rename one.`);
  }
  const fault = role.kind && memberNameObjection(role.name);
  if (fault) complain(undefined, fault);
  for (const key of role.kind ? [] : SEAT_KEYS) {
    if (entry[key]) complain(key, `${key} is for seats. Give ${role.name} a kind, or remove it.`);
  }
}

function checkChoices({ role, team, context, complain }: RoleCheck): void {
  const { tiers, targets } = context.config;
  const addressees = ['sender', 'all', 'lead', 'owner', ...seatsOf(team).map(({ name }) => name)];
  const faults = {
    tier: notAmong(role.tier, Object.keys(tiers), 'tier'),
    target: notAmong(role.target, ['local', ...Object.keys(targets)], 'target'),
    backend: notAmong(role.backend, backendNames(context.config), 'backend'),
    next: /^t\d+$/.test(role.next) ? undefined : notAmong(role.next, addressees, 'member'),
    workdir: workdirFault(role, context),
  };
  for (const [key, fault] of Object.entries(faults)) if (fault) complain(key, fault);
}

function workdirFault(
  { workdir: { type, path }, target = 'local' }: Role,
  { repo }: TeamContext,
): string | undefined {
  if (!path) return undefined;
  if (type === 'worktree')
    return 'a worktree takes no path. Use type: project, or remove the path.';
  const isMissing = repo && target === 'local' && !existsSync(path);
  return isMissing ? `there is no folder ${path}. Create it, or change the path.` : undefined;
}

function checkTexts({ entry, complain }: RoleCheck): void {
  for (const key of ['prompt_text', 'kickoff'] as const) {
    for (const { message } of unknownPlaceholders(entry[key] ?? '')) complain(key, message);
  }
  for (const name of Object.keys(entry.env ?? {})) {
    if (!/^[A-Za-z_]\w*$/.test(name)) complain('env', `"${name}" cannot name a variable.`);
    if (/^(CLAUDE_)?ROOMS_/.test(name)) complain('env', `rooms sets ${name} itself. Remove it.`);
  }
}

function checkTmpdir({ role, entry, team, context, complain }: RoleCheck): void {
  const { tmpdir: folder } = role;
  if (!folder) return;
  const { paths, checkout } = context;
  const earlier = team.roles.slice(0, team.roles.indexOf(role));
  const places: [string, string | undefined][] = [
    ['the repo', checkout],
    ['the state folder', paths.state],
    ['the rooms home', paths.root],
    ...earlier.map((other): [string, string | undefined] => [`${other.name}'s`, other.tmpdir]),
  ];
  const [clash] = places.find(([, path]) => path && overlap(folder, path)) ?? [];
  const fix = 'Give the role a folder of its own.';
  if (!ROOTED.test(entry.tmpdir ?? '')) {
    complain('tmpdir', 'tmpdir must be a full path, outside the repo.');
  } else if (clash) {
    complain('tmpdir', `tmpdir ${folder} overlaps ${clash}. ${fix}`);
  } else if (['/tmp', '/var/tmp', tmpdir()].some((shared) => isWithin(shared, folder))) {
    complain('tmpdir', `tmpdir ${folder} is shared with other programs. ${fix}`);
  }
}
