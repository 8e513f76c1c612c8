// Kills rooms at a chosen moment, by way of a program that it runs.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Outcome, Sandbox } from './sandbox.ts';

/** Runs a command under a `program` that kills its caller once it has done a call that matches. */
export function killedAfter(
  box: Sandbox,
  [program, call]: [program: string, call: string],
  args: string[],
): Promise<Outcome> {
  const real = execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();
  const script = `#!/bin/sh
'${real}' "$@"; code=$?
case " $* " in *" ${call} "*) kill -9 $PPID;; esac
exit $code`;
  const folder = box.folder(`fatal-${program}`);
  box.write(join(folder, program), script, 0o755);
  return box.run(args, { env: { PATH: `${folder}:${box.env.PATH}` } });
}
