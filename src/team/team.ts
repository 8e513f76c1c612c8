// A team as the rest of rooms sees it.
import type { Permissions } from '../agents/common/adapter.ts';
import type { Config } from '../base/config.ts';
import type { PermissionMode } from '../base/config-schema.ts';
import { refuse } from '../base/errors.ts';
import type { Paths } from '../base/paths.ts';
import type { SEAT_KINDS, TeamFile } from './schema.ts';

export const TEAM_FILE = 'team.yaml';

export type SeatKind = (typeof SEAT_KINDS)[number];

export type Role = {
  name: string;
  title: string;
  summary?: string;
  /** A kind makes the role a seat. Without one it is settings for workers. */
  kind?: SeatKind;
  /** Where a seat's reply goes: `sender`, `all` or a member. */
  next: string;
  kickoff?: string;
  /** A seat's folder. A project's path is absolute, and absent for the main checkout. */
  workdir: { type: 'worktree' | 'project'; path?: string };
  tier?: string;
  model?: string;
  effort?: string;
  permissionMode?: PermissionMode;
  gateOnStop: boolean;
  /** Its own part of the prompt, with the placeholders still in it. */
  prompt: string;
  skills: { name: string; when?: string }[];
  env: Record<string, string>;
  tmpdir?: string;
  permissions: Permissions;
  target?: string;
  backend?: string;
};

export type Team = {
  /** Absent for a room with no team file. */
  file?: string;
  owner?: string;
  /** The address of the GitHub Project on which the team tracks its work. */
  project?: string;
  /** How many turns seats may take without a word from the owner or the lead. */
  maxTurns: number;
  /** The commands that the file itself names, which need approval. */
  commands: { bootstrap?: string; gate?: string; teardown?: string };
  /** Its bootstrap and gate are the file's, or else those confirmed with `rooms setup`. */
  repo: {
    land: 'merge' | 'squash' | 'pr';
    base?: string;
    /** As `owner/name`: where issues and pull requests are, and other repos that hold the docs. */
    github?: string;
    docsRepos: string[];
    copy: string[];
    bootstrap?: string;
    bootstrapTimeoutMs: number;
    gate?: string;
    teardown?: string;
    gateTimeoutMs: number;
    gateMaxBlocks: number;
  };
  storage?: { volume: string; folder: string };
  /** Settings for each backend's sessions, by the backend's name. */
  sessions: NonNullable<TeamFile['sessions']>;
  permissions: Permissions;
  /** The common prompt, then the project's. */
  prompts: string[];
  /** In file order. */
  roles: Role[];
};

export const NO_TEAM: Team = {
  maxTurns: 20,
  commands: {},
  repo: {
    land: 'merge',
    docsRepos: [],
    copy: [],
    bootstrapTimeoutMs: 1_800_000,
    gateTimeoutMs: 600_000,
    gateMaxBlocks: 3,
  },
  sessions: {},
  permissions: { allow: [], ask: [], deny: [] },
  prompts: [],
  roles: [],
};

export type Problem = { file: string; line: number; message: string };

export function describeProblem({ file, line, message }: Problem): string {
  return `${file}:${line}: ${message}`;
}

export function refuseProblems(problems: Problem[]): void {
  if (problems.length > 0) refuse(problems.map(describeProblem).join(' '));
}

/** What a team file is judged against. `checkout` differs from `repo` only when that is bare. */
export type TeamContext = { paths: Paths; config: Config; repo?: string; checkout?: string };

export function roleNamed(team: Team, name: string | undefined): Role | undefined {
  return team.roles.find((role) => role.name === name?.toLowerCase());
}

export function seatsOf(team: Team): Role[] {
  return team.roles.filter((role) => role.kind);
}

/** The team's rules and the role's, plus permission to edit the role's temp folder. */
export function permissionsOf({ permissions }: Team, role: Role | undefined): Permissions {
  const both = (kind: keyof Permissions) => [
    ...permissions[kind],
    ...(role?.permissions[kind] ?? []),
  ];
  const own = role?.tmpdir ? [`Edit(/${role.tmpdir}/**)`] : [];
  return { allow: [...both('allow'), ...own], ask: both('ask'), deny: both('deny') };
}
