import { join, resolve } from 'node:path';
import { runProgram } from '../../../tmux/script.ts';
import type { Home } from '../../record/home.ts';
import type { Machine, Start } from '../common/adapter.ts';
import { codexHooks, TOOL_TIMEOUT_S, trustFor } from './hook-config.ts';

/** Codex runs no hook before its first prompt, so one that has nothing to do yet needs this one. */
const STAND_BY = '[rooms] Your session has started. There is nothing to do yet: reply NOOP.';

/** Claude Code's permission modes, as Codex's sandbox and approval policy. */
const MODES: Record<string, [sandbox: string, approval: string]> = {
  plan: ['read-only', 'never'],
  manual: ['read-only', 'on-request'],
  default: ['read-only', 'on-request'],
  dontAsk: ['workspace-write', 'never'],
  bypassPermissions: ['danger-full-access', 'never'],
};
const USUAL_MODE = ['workspace-write', 'on-request'] as const;

/** The built-in tiers name these, and Codex is then left with the model in its own config. */
const CLAUDE_MODEL = /^(claude-|(opus|sonnet|haiku)\b)/;

/** The variables that name the member are added after the command line is made. */
const SET_AT_LAUNCH = ['ROOMS_ROOM', 'ROOMS_MEMBER', 'ROOMS_LAUNCH'];

export async function codexArguments(
  start: Start,
  machine: Machine,
  home: Home,
): Promise<string[]> {
  const root = await machine.installRoot();
  const [sandbox, approval] = MODES[start.permissionMode ?? ''] ?? USUAL_MODE;
  const env = { ...machine.env, ...start.env };
  const inherited = Object.keys(env).filter((name) => env[name] !== undefined);
  const hooks = codexHooks(root);
  const settings = {
    ...Object.fromEntries(
      hooks.map(({ event, handler }) => [`hooks.${event}`, [{ hooks: [handler] }]]),
    ),
    'hooks.state': trustFor(hooks),
    'mcp_servers.rooms': {
      command: 'sh',
      args: [join(root, 'plugin/bin/rooms'), 'mcp'],
      // Codex would give it almost none, and a session that it starts needs all of them.
      env_vars: [...inherited, ...SET_AT_LAUNCH],
      default_tools_approval_mode: 'approve',
      tool_timeout_sec: TOOL_TIMEOUT_S,
      // Otherwise a first turn that starts before the server is up has none of its tools.
      required: true,
      startup_timeout_sec: 60,
    },
    // A login shell's profile may replace the PATH that has `rooms` on it.
    allow_login_shell: false,
    approval_policy: start.oneShot ? 'never' : approval,
    developer_instructions: start.instructions,
    model_reasoning_effort: start.effort === 'max' ? 'xhigh' : start.effort,
  };
  const folders = sandbox === 'workspace-write' ? await writableFolders(start, machine, home) : [];
  return [
    // The shared server would run hooks with another session's environment, and outlive this one.
    ...(start.oneShot ? ['exec', '--skip-git-repo-check'] : ['--no-daemon']),
    ...Object.entries(settings).flatMap(([key, value]) =>
      value === undefined ? [] : ['-c', `${key}=${toml(value)}`],
    ),
    ...['--sandbox', sandbox, '--cd', start.cwd],
    ...folders.flatMap((folder) => ['--add-dir', folder]),
    ...(start.model && !CLAUDE_MODEL.test(start.model) ? ['--model', start.model] : []),
    ...start.args,
    ...(start.resume ? ['resume', start.resume] : []),
    ...['--', start.kickoff ?? STAND_BY],
  ];
}

/** The record, and what a commit in a linked worktree writes. The repo's config and hooks stay out. */
async function writableFolders(start: Start, machine: Machine, home: Home): Promise<string[]> {
  const { cwd, folders } = start;
  const argv = ['git', 'rev-parse', '--git-dir', '--git-common-dir'];
  const { code, stdout } = await runProgram(machine.target, {
    argv,
    cwd,
    env: machine.env,
    cleanEnv: machine.isLocal,
  });
  const [own = '', common = ''] = stdout.split('\n').map((path) => resolve(cwd, path));
  const shared = ['objects', 'refs', 'logs'].map((name) => join(common, name));
  return [
    ...folders,
    ...(start.env.ROOMS_REMOTE ? [] : [home.root, home.state]),
    ...(code === 0 && own !== common ? [own, ...shared] : []),
  ];
}

/** A value on one line, as `-c` takes it. JSON's strings are TOML's, but for DEL. */
function toml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(toml).join(',')}]`;
  if (typeof value !== 'object') return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  const pairs = Object.entries(value ?? {}).map(([key, each]) => `${toml(key)}=${toml(each)}`);
  return `{${pairs.join(',')}}`;
}
