import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import * as z from 'zod/mini';
import type { Permissions } from '../../agents/common/adapter.ts';
import { unenforcedRules } from '../../agents/registry.ts';
import type { Config } from '../../base/config.ts';
import { refuse } from '../../base/errors.ts';
import { ifExists } from '../../base/files.ts';
import { expandHome } from '../../base/paths.ts';
import { didYouMean } from '../../base/text.ts';
import type { Context } from '../../change/context.ts';
import { noRemoteFor } from '../../github/offer.ts';
import { chooseRemotes } from '../../github/remotes.ts';
import { placeholderValuesFor } from '../../launch/placeholders.ts';
import { withdrawRequests } from '../../project/approval.ts';
import { adoptEarlierRoom } from '../../project/earlier-room.ts';
import { findOwnRoom } from '../../project/own-room.ts';
import { reposOf, teamContextOf, worktreeRootOf } from '../../project/repos.ts';
import {
  approveInRoom,
  privilegedSettingsInRoom,
  settingsTurnedOff,
} from '../../project/room-team.ts';
import type { Home } from '../../record/home.ts';
import { loadRoom, roomExists, roomNames } from '../../room/load.ts';
import { approve, isApproved, privilegedSettingsOf } from '../../team/approval.ts';
import { isMounted } from '../../team/folders.ts';
import { findTeamFile, inspectTeam } from '../../team/load.ts';
import { promptFor } from '../../team/prompt.ts';
import { type Problem, permissionsOf, type Role, TEAM_FILE, type Team } from '../../team/team.ts';
import { worktreePath } from '../../workspace/layout.ts';
import { mainCheckout } from '../../workspace/ownership.ts';
import { findRepo } from '../../workspace/repo.ts';
import { defineAction } from '../action.ts';
import { flag } from '../inputs.ts';

export type RoleReport = Pick<Role, 'name' | 'kind' | 'tmpdir' | 'target' | 'backend'> & {
  workdir: string;
  permissions: Permissions;
  /** In characters. */
  prompt_length: number;
};

export type TeamReport = {
  file: string;
  problems: Problem[];
  warnings: string[];
  roles: RoleReport[];
  github?: string;
  docs_repos?: string[];
  project?: string;
  /** The settings that need the owner's approval, and whether they have it. */
  powers: string[];
  approved: boolean;
};

type Subject = { file: string; room?: string; repo?: string };

export const checkTeam = defineAction({
  verb: 'check',
  summary: 'Check a team file, show what each role gets, and approve it',
  input: z.object({ subject: z.optional(z.string().check(z.maxLength(4096))), approve: flag }),
  async run(context, input): Promise<TeamReport> {
    if (input.approve && context.actor.kind !== 'owner') {
      refuse(
        'Only the owner approves a team file, from their own terminal. Ask them.',
        'forbidden',
      );
    }
    const subject = await locate(context, input.subject);
    const { file, room, repo } = subject;
    const setting = teamContextOf(context.home, repo);
    const { team, problems } = await inspectTeam(file, setting);
    if (problems.length > 0) {
      return { file, problems, warnings: [], roles: [], powers: [], approved: false };
    }
    const privileged = room
      ? privilegedSettingsInRoom(room, team, setting)
      : privilegedSettingsOf(team, setting);
    if (room) await adoptEarlierRoom(context.home, await loadRoom(context.home, room));
    if (input.approve && room) {
      approveInRoom(room, team, setting);
      await withdrawRequests(context, room, repo);
    } else if (input.approve) approve(privileged, setting);
    const turnedOff = room ? await settingsTurnedOff(room, team, setting) : [];
    return {
      file,
      problems,
      warnings: [
        ...warningsAbout(team, context.home.config()),
        ...(await remoteWarnings(context.home, team, repo)),
      ],
      github: team.repo.github,
      docs_repos: team.repo.docsRepos,
      project: team.project,
      roles: await Promise.all(
        team.roles.map((role) => reportOn(context.home, role, team, subject)),
      ),
      powers: [...privileged.lines, ...turnedOff.map((line) => `turns off the repo's ${line}`)],
      approved: turnedOff.length === 0 && isApproved(privileged, setting),
    };
  },
});

/** A room's name wins over a file's. A folder stands for the team file in it. */
async function locate(context: Context, typed = '.'): Promise<Subject> {
  const { home, cwd } = context;
  const isRoom = await roomExists(home, typed);
  if (isRoom || typed === '.') {
    const room = isRoom ? typed : await findOwnRoom(context);
    const repo = room ? reposOf(home, await loadRoom(home, room))[0] : await findRepo(cwd);
    const file =
      findTeamFile(teamContextOf(home, repo), room) ??
      refuse(
        `${room ?? 'This folder'} has no team file. Write .rooms/${TEAM_FILE} in the repo, or name a file.`,
      );
    return { file, room, repo };
  }
  const file = teamFileAt(context, typed);
  if (!file) {
    const hint = didYouMean(typed, await roomNames(home)) || ' Check the name.';
    refuse(`There is no room or team file "${typed}".${hint}`, 'not_found');
  }
  const isRepos = dirname(file).endsWith('/.rooms');
  return { file, repo: await findRepo(isRepos ? dirname(file) : cwd) };
}

function teamFileAt({ home, cwd }: Context, typed: string): string | undefined {
  const path = expandHome(typed, home.user, cwd);
  return [path, `${path}/${TEAM_FILE}`].find((file) => ifExists(() => statSync(file))?.isFile());
}

function warningsAbout(team: Team, config: Config): string[] {
  const { storage, repo, roles } = team;
  const gated = roles.find(({ gateOnStop }) => gateOnStop);
  return [
    storage &&
      !isMounted(storage.volume) &&
      `${storage.volume} is not mounted, so nothing can start.`,
    gated && !repo.gate && `${gated.name} has gate_on_stop, but repo.gate is not set.`,
    ...roles.map((role) => unenforcedRules(config, role, permissionsOf(team, role))),
  ].filter((warning) => typeof warning === 'string');
}

async function remoteWarnings({ env }: Home, team: Team, repo?: string): Promise<string[]> {
  const { github } = team.repo;
  if (!repo || !github || (await chooseRemotes(env, repo, undefined, github))) return [];
  return [noRemoteFor(repo, github)];
}

async function reportOn(home: Home, role: Role, team: Team, subject: Subject): Promise<RoleReport> {
  const { name, kind, tmpdir, target, backend } = role;
  const { room = '<room>', repo = '/<repo>' } = subject;
  const roomRepo = { repo, room, storage: worktreeRootOf(home, team) };
  const workdir =
    role.workdir.type === 'project'
      ? (role.workdir.path ?? mainCheckout(repo))
      : worktreePath(roomRepo, kind ? name : '<item>');
  const placeholderValues = await placeholderValuesFor(home, { room, repo, team, role, workdir });
  const permissions = permissionsOf(team, role);
  const length = [...promptFor(team, role, placeholderValues)].length;
  return { name, kind, workdir, tmpdir, target, backend, permissions, prompt_length: length };
}
