import { runWords } from '../../bin/cli/run.ts';
import { PROGRAM } from '../../bin/dispatch.ts';
import { OWNER } from '../../src/change/actor.ts';
import { contextFor } from '../../src/change/context.ts';
import { openHome } from '../../src/record/home.ts';

/** What a command gives the owner with `--json`. */
export async function readInProcess(env: NodeJS.ProcessEnv, cwd: string, words: string[]) {
  const context = contextFor(await openHome(env), OWNER, { cwd });
  const { stdout } = await runWords(PROGRAM, [...words, '--json'], async () => context);
  return JSON.parse(stdout);
}
