// Agents can write a team file, so what it would run or allow waits for the owner's approval.

import type { Permissions } from '../agents/common/adapter.ts';
import { PERMISSION_MODES, type PermissionMode } from '../base/config-schema.ts';
import { jsonHash } from '../base/hash.ts';
import type { Paths } from '../base/paths.ts';
import { approvalFile } from '../state/files/project.ts';
import type { Team, TeamContext } from './team.ts';

export type PrivilegedSettings = {
  /** One line for each thing that needs approval, as the owner is shown it. */
  lines: string[];
  /** A hash of those lines, under which an approval is stored. */
  digest: string;
};

export function privilegedSettingsOf(team: Team, { config }: TeamContext): PrivilegedSettings {
  const rank = (mode: PermissionMode) => PERMISSION_MODES.indexOf(mode);
  const ifLooser = (mode: PermissionMode | undefined) =>
    mode && rank(mode) > rank(config.worker.permissionMode) ? mode : undefined;
  const rules = ({ allow, ask, deny }: Permissions) => ({
    'permissions.allow': allow,
    'permissions.ask': ask,
    'permissions.deny': deny,
  });
  const lines = [
    ...linesFor('repo.', team.commands),
    ...linesFor('', rules(team.permissions)),
    ...Object.entries(team.sessions).flatMap(([name, { wrapper, args, permission_mode }]) =>
      linesFor(`sessions.${name}.`, { wrapper, args, permission_mode: ifLooser(permission_mode) }),
    ),
    ...team.roles.flatMap(({ name, env, tmpdir, permissionMode, permissions }) => [
      ...linesFor(`roles.${name}.env.`, env),
      ...linesFor(`roles.${name}.`, {
        tmpdir,
        permission_mode: ifLooser(permissionMode),
        ...rules(permissions),
      }),
    ]),
  ];
  return { lines, digest: jsonHash(lines.toSorted()) };
}

/** What the owner is asked to approve when the last of a team's settings has been taken out. */
export const ALL_REMOVED: PrivilegedSettings = {
  lines: ['no gate, bootstrap or permission rule any more'],
  digest: 'none',
};

function linesFor(prefix: string, values: Record<string, string | string[] | undefined>): string[] {
  return Object.entries(values)
    .filter(([, value]) => typeof value === 'string' || value?.length)
    .map(([key, value]) => `${prefix}${key}: ${visibly(value)}`);
}

/** As JSON, with anything that a screen would hide or reorder spelled out. */
export function visibly(value: unknown): string {
  return JSON.stringify(value).replace(
    /[\p{C}\u2028\u2029]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );
}

/** `npm test` runs other code in another repo, so an approval is for one repo when it is known. */
function approvalOf(paths: Paths, digest: string, repo: string | undefined) {
  return approvalFile(paths, jsonHash([digest, repo]));
}

export function isApproved(
  { lines, digest }: PrivilegedSettings,
  { paths, repo }: TeamContext,
): boolean {
  const files = [repo, undefined].map((scope) => approvalOf(paths, digest, scope));
  return lines.length === 0 || files.some((file) => file.read());
}

export function approve({ lines, digest }: PrivilegedSettings, { paths, repo }: TeamContext): void {
  const approval = { approved: new Date().toISOString(), repo, lines };
  approvalOf(paths, digest, repo).write(approval);
}
