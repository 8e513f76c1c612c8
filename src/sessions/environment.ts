// What marks a process as an agent's, and how that is passed on or withheld.

/** Given to a program at launch. It names a member only until that member is started again. */
export type Seed = { room: string; member: string; launch: string };

const IDENTITY = [
  /^(TMUX|TMUX_PANE|AI_AGENT|CLAUDECODE|CLAUDE_ROOMS_SESSION|CODEX_THREAD_ID|CURSOR_AGENT)$/,
  /^ROOMS_(AS|ROOM|MEMBER|LAUNCH|BELL|SCRATCH)$/,
  /^CLAUDE_(PID|EFFORT|PROJECT_DIR|ENV_FILE|PLUGIN_ROOT|PLUGIN_DATA)$/,
  /^CLAUDE_CODE_(SESSION_|CHILD_|MESSAGING_|STARTER_|ENTRYPOINT$|EXECPATH$|SSE_PORT$)/,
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

/** The conversation that the caller runs in, if any. */
export function conversationFrom(env: NodeJS.ProcessEnv): string | undefined {
  return env.CLAUDE_ROOMS_SESSION || env.CLAUDE_CODE_SESSION_ID || env.CODEX_THREAD_ID || undefined;
}

export function isInsideAgent(env: NodeJS.ProcessEnv): boolean {
  return Boolean(conversationFrom(env) || env.CLAUDECODE || env.CURSOR_AGENT || env.ROOMS_LAUNCH);
}
