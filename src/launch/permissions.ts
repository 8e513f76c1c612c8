// The permission rules that a member starts with.
import type { Permissions } from '../agents/common/adapter.ts';
import { bashRule } from '../agents/common/rules.ts';
import { simpleCommands } from '../agents/common/shell.ts';
import { allowedRules, reachOf } from '../project/allowed.ts';
import type { Home } from '../record/home.ts';
import type { Member } from '../sessions/member.ts';
import { baseOf } from '../workspace/integration.ts';
import { integrationBranch, type RoomRepo } from '../workspace/layout.ts';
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
    ...(mayCommit ? gitRules(cwd, await branchesToMerge(setUp.workspace)) : []),
    ...(gate ? gateRules(gate) : []),
  ];
  return { ...permissions, allow };
}

/** Those that rooms tells a worker to merge. A base that is gone must not stop a resume. */
async function branchesToMerge(roomRepo: RoomRepo): Promise<string[]> {
  const base = await baseOf(roomRepo).catch(() => undefined);
  return [integrationBranch(roomRepo), ...(base ? [base.name] : [])];
}

/** Committing, and merging these branches. */
function gitRules(worktree: string, branches: string[]): string[] {
  const merges = branches.flatMap((branch) =>
    ['', '--no-edit ', '--no-ff ', '--no-commit '].map((flag) => `merge ${flag}${branch} *`),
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
