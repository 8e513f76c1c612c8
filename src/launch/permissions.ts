// The permission rules that a member starts with.
import type { Permissions } from '../agents/common/adapter.ts';
import { bashRule } from '../agents/common/rules.ts';
import { simpleCommands } from '../agents/common/shell.ts';
import { allowedRules, reachOf } from '../project/allowed.ts';
import type { Home } from '../record/home.ts';
import type { Member } from '../sessions/member.ts';
import { integrationBranch } from '../workspace/layout.ts';
import type { LaunchSpec } from './build-spec.ts';

/** Claude Code runs commands that only read, such as `git status`, without a rule. */
const COMMITTING = [
  'add *',
  'commit *',
  'rm *',
  'mv *',
  'restore --staged *',
  'checkout --ours *',
  'checkout --theirs *',
  'merge --abort',
  'merge --continue',
];

/** Another word after one of these would name another task. */
const TASK_RUNNER = /^(?:\w+=\S* )*(?:make|just)\b/;
const PACKAGE_TEST = /^(npm|pnpm|yarn) (?:run )?test$/;

/** The team's rules, those that the owner allowed from cards, and a worker's daily commands. */
export async function permissionsFor(
  home: Home,
  member: Member,
  { permissions, cwd, setUp, gate }: LaunchSpec,
  mode: string | undefined,
): Promise<Permissions> {
  const mayCommit = setUp && mode !== 'plan';
  const allow = [
    ...permissions.allow,
    ...allowedRules(home, await reachOf(home, member)),
    ...(mayCommit ? gitRules(cwd, integrationBranch(setUp.workspace)) : []),
    ...(gate ? gateRules(gate) : []),
  ];
  return { ...permissions, allow };
}

/** Committing, and merging the room's integration branch. */
function gitRules(worktree: string, integration: string): string[] {
  const merges = ['', '--no-edit ', '--no-ff ', '--no-commit '].map(
    (flag) => `merge ${flag}${integration} *`,
  );
  return ['git', `git -C ${worktree}`].flatMap((git) =>
    [...COMMITTING, ...merges].map((rest) => bashRule(`${git} ${rest}`)),
  );
}

/** The gate as it is written, and each command in it, also with more arguments. */
export function gateRules(gate: string): string[] {
  const commands = simpleCommands(gate).flatMap((command) => {
    if (TASK_RUNNER.test(command)) return command;
    const manager = PACKAGE_TEST.exec(command)?.[1];
    return manager ? [`${manager} test *`, `${manager} run test *`] : `${command} *`;
  });
  return [...new Set([gate.trim(), ...commands])].map(bashRule);
}
