// Long arguments and secrets reach a program in a script, never on a command line.
import { type Reply, type Target, TmuxError } from './target.ts';

export type Program = {
  argv: readonly string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** True gives it `env` alone. Otherwise `env` is added to the target's own environment. */
  cleanEnv: boolean;
};

const VARIABLE_NAME = /^[A-Za-z_]\w*$/;
const SHELL_OWNED = /^(_|PWD|OLDPWD|SHLVL|PPID|E?UID|SHELLOPTS|BASHOPTS|BASH_VERSINFO|IFS|OPTIND)$/;

/** One word for `sh`, whatever it holds. */
export function quote(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function scriptFor({ argv, cwd, env }: Program): string {
  const exports = Object.entries(env).flatMap(([name, value]) =>
    value !== undefined && VARIABLE_NAME.test(name) && !SHELL_OWNED.test(name)
      ? [`export ${name}=${quote(value)}`]
      : [],
  );
  return [...exports, `cd ${quote(cwd)} || exit 1`, `exec ${argv.map(quote).join(' ')}`].join('\n');
}

/** Runs a program to its end, with the folder and environment that a pane would give it. */
export function runProgram(target: Target, program: Program, timeoutMs?: number): Promise<Reply> {
  const shell = program.cleanEnv ? ['/usr/bin/env', '-i', '/bin/sh'] : ['/bin/sh'];
  return target.run(shell, { input: `${scriptFor(program)} </dev/null\n`, timeoutMs });
}

const SAVE_PRIVATELY =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: expanded by sh
  'umask 077; file=$(mktemp "${TMPDIR:-/tmp}/launch.XXXXXXXX") && cat >"$file" && printf %s "$file"';
/** What tmux tells a pane about itself. */
const KEPT = ['TERM', 'TERM_PROGRAM', 'TERM_PROGRAM_VERSION', 'TMUX', 'TMUX_PANE'];
const RUN_CLEAN = `exec /usr/bin/env -i ${KEPT.map((name) => `${name}="$${name}"`).join(' ')} /bin/sh "$0"`;

/** Saves an owner-only script that deletes itself as it starts, and gives the argv that runs it. */
export async function saveLaunchFile(
  target: Target,
  program: Program,
): Promise<{ path: string; argv: string[] }> {
  const input = `/bin/rm -f -- "$0"\n${scriptFor(program)}\n`;
  const {
    code,
    stdout: path,
    stderr,
  } = await target.run(['/bin/sh', '-c', SAVE_PRIVATELY], { input });
  if (code !== 0) {
    throw new TmuxError(`Cannot write a launch file (${stderr.trim()}). Check TMPDIR.`);
  }
  return { path, argv: program.cleanEnv ? ['/bin/sh', '-c', RUN_CLEAN, path] : ['/bin/sh', path] };
}
