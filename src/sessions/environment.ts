// What marks a process as an agent's, and how that is passed on or withheld.
import type { AgentProgram } from '../agents/common/program.ts';
import { PROGRAMS, variablesFor } from '../agents/registry.ts';

/** Given to a program at launch. It names a member only until that member is started again. */
export type Seed = { room: string; member: string; launch: string };

/** Each program's own signs that a command runs inside one of its conversations. */
const AGENT_MARKS = variablesFor('markers', 'conversation');

const IDENTITY = [
  /^(TMUX|TMUX_PANE|AI_AGENT|CLAUDE_PID|CLAUDE_ROOMS_SESSION)$/,
  /^ROOMS_(AS|ROOM|MEMBER|LAUNCH|BELL|SCRATCH|SCRIPT)$/,
  new RegExp(`^(${AGENT_MARKS.join('|')})$`),
  ...PROGRAMS.flatMap(({ variables }) => variables.perSession ?? []),
];

/** The environment less everything that says which agent or tmux pane the caller is. */
export function withoutIdentity({
  ROOMS_OUTER_ENV: outer,
  ...env
}: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const restored: Record<string, unknown> = { ...env, ...JSON.parse(outer || '{}') };
  const isKept = (entry: [string, unknown]): entry is [string, string] =>
    typeof entry[1] === 'string' && !IDENTITY.some((pattern) => pattern.test(entry[0]));
  return Object.fromEntries(Object.entries(restored).filter(isKept));
}

/**
 * Adds a role's own variables, and notes what they replaced. Otherwise a sweeper that this member
 * starts would pass the role's login or TMPDIR on to everyone whom it starts in turn.
 */
export function withRoleVariables(
  env: NodeJS.ProcessEnv,
  own: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  const replaced = Object.fromEntries(Object.keys(own).map((name) => [name, env[name] ?? null]));
  return { ...env, ...own, ROOMS_OUTER_ENV: JSON.stringify(replaced) };
}

export function seedVariables({ room, member, launch }: Seed): NodeJS.ProcessEnv {
  return { ROOMS_ROOM: room, ROOMS_MEMBER: member, ROOMS_LAUNCH: launch };
}

export function seedFrom(env: NodeJS.ProcessEnv): Seed | undefined {
  const { ROOMS_ROOM: room, ROOMS_MEMBER: member, ROOMS_LAUNCH: launch } = env;
  return room && member && launch ? { room, member, launch } : undefined;
}

/** The agent's process. Our hook script and MCP server set this variable for every program. */
export function agentPidFrom(env: NodeJS.ProcessEnv): number | undefined {
  return Number(env.CLAUDE_PID) || undefined;
}

/** The conversation that the caller runs in, if any. */
export function conversationFrom(env: NodeJS.ProcessEnv): string | undefined {
  const names = ['CLAUDE_ROOMS_SESSION', ...variablesFor('conversation')];
  return names.map((name) => env[name]).find(Boolean);
}

/** The program that gave the caller this conversation's id. */
export function programOf(env: NodeJS.ProcessEnv, id: string): AgentProgram | undefined {
  return PROGRAMS.find(
    ({ variables: { conversation } }) => conversation && env[conversation] === id,
  );
}

export function isInsideAgent(env: NodeJS.ProcessEnv): boolean {
  return ['CLAUDE_ROOMS_SESSION', 'ROOMS_LAUNCH', ...AGENT_MARKS].some((name) => env[name]);
}
