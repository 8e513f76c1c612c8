import { NOT_FOUND, type Reply, SocketDenied, type Target, TmuxError } from './target.ts';

/** One tmux server: a socket name on a target, or the user's default there. */
export type Server = { target: Target; socket?: string };

const NO_SERVER =
  /no server running|\((No such file or directory|Connection refused)\)|no current target/;
const DENIED = /Permission denied|Operation not permitted|Read-only file system/;

/** `-u` keeps tabs and non-ASCII text intact where no UTF-8 locale is set. */
export function tmuxArgv(
  { socket }: Server,
  commands: readonly string[][],
  flags: string[] = [],
): string[] {
  const words = commands.flatMap((command, index) => [
    ...(index > 0 ? [';'] : []),
    // tmux reads an argument's final semicolon as the end of the command.
    ...command.map((word) => word.replace(/;$/, '\\;')),
  ]);
  return ['tmux', '-u', ...(socket ? ['-L', socket] : []), ...flags, ...words];
}

/** Runs commands in one call. The caller reads the exit code. */
export async function tryTmux(
  server: Server,
  commands: readonly string[][],
  input?: string,
): Promise<Reply> {
  const reply = await server.target.run(tmuxArgv(server, commands), { input });
  if (reply.code === NOT_FOUND) {
    const where = server.target.name === 'local' ? '' : ` on ${server.target.name}`;
    throw new TmuxError(
      `tmux was not found${where}. Install it (apt install tmux, or brew install tmux).`,
    );
  }
  if (reply.code !== 0 && DENIED.test(reply.stderr)) {
    throw new SocketDenied('access to the tmux socket is denied');
  }
  return reply;
}

export async function tmux(
  server: Server,
  commands: readonly string[][],
  input?: string,
): Promise<string> {
  const reply = await tryTmux(server, commands, input);
  if (reply.code !== 0) throw failure(reply);
  return reply.stdout;
}

export function failure({ stderr, code }: Reply): TmuxError {
  const cause = stderr.trim().replace(/\s+/g, ' ') || `exit ${code}`;
  return new TmuxError(`tmux failed (${cause}). Try again once tmux is working.`);
}

export function isServerDown(reply: Reply): boolean {
  return reply.code !== 0 && NO_SERVER.test(reply.stderr);
}

/** Text that tmux shows as it is, where it would otherwise expand `#{…}`. */
export function literal(text: string): string {
  return text.replaceAll('#', '##');
}
