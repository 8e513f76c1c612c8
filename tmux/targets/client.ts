// A target that is reached by running a client program on this machine, such as ssh or docker.
import { type Command, NOT_FOUND, NoAnswer, runHere, type Target } from '../target.ts';

export type Client = {
  env: NodeJS.ProcessEnv;
  /** The client's own command line that runs `argv` there, word for word. */
  argvFor(argv: readonly string[], options: { terminal: boolean }): string[];
  /** The exit code with which the client says that it lost the connection. */
  lostCode?: number;
};

export type RemoteTarget = Target & {
  /** The command whose input and output are those of a program there, byte for byte. */
  piped(argv: readonly string[]): Command;
};

/** A non-login shell has a short PATH, so add the usual install folders. */
const START = 'PATH=$PATH:$HOME/.local/bin:/usr/local/bin:/opt/homebrew/bin; exec "$@"';

/** Printed on the target first, to skip login banners and to show that the client connected. */
const ARRIVED = '<arrived>';

export function targetThrough(name: string, client: Client): RemoteTarget {
  const command = (script: string, argv: readonly string[], terminal = false): Command => ({
    argv: client.argvFor(['sh', '-c', script, 'sh', ...argv], { terminal }),
    env: client.env,
  });
  return {
    name,
    interactive: (argv) => command(START, argv, true),
    piped: (argv) => command(START, argv),
    async run(argv, options) {
      const call = command(`printf '${ARRIVED}'; ${START}`, argv);
      const reply = await runHere(call, options).catch((error: Error) => {
        throw new NoAnswer(`${name} does not answer (${error.message})`, { cause: error });
      });
      const start = reply.stdout.indexOf(ARRIVED);
      if (start >= 0 && reply.code !== client.lostCode) {
        return { ...reply, stdout: reply.stdout.slice(start + ARRIVED.length) };
      }
      const silence = reply.code === NOT_FOUND ? 'it has no sh' : 'the connection was lost';
      throw new NoAnswer(`${name} does not answer (${causeIn(reply.stderr) ?? silence})`);
    },
  };
}

/** A client's last line, passing over the advice on usage that docker ends with. */
export function causeIn(stderr: string): string | undefined {
  const lines = stderr.split('\n').map((line) => line.trim().replace(/\.$/, ''));
  return lines.findLast((line) => line !== '' && !/^Usage:|--help/.test(line));
}
