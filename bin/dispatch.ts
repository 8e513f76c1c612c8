import { existsSync } from 'node:fs';
import { repairCopies } from '../src/base/plugin-copy.ts';
import { printable } from '../src/base/text.ts';
import { contextFor } from '../src/change/context.ts';
import { initHome } from '../src/change/home-repo.ts';
import { identify } from '../src/change/identify.ts';
import { type Home, openHome } from '../src/record/home.ts';
import { upgradeState } from '../src/state/version.ts';
import type { Printout, Program } from './cli/command.ts';
import { runWords, withCommandName } from './cli/run.ts';
import { commandNames, loadCommand, loadGroups } from './commands/table.ts';

export const PROGRAM: Program = {
  commandNames,
  loadCommand,
  loadGroups,
  loadFrontEnds: async () => (await import('./remote/host.ts')).frontEndsOf(PROGRAM),
};

/** Runs a command line on this machine's home. */
export async function runCommandLine(argv: string[]): Promise<Printout> {
  if (argv[0] === 'remote')
    return (await import('./remote/plumbing.ts')).runPlumbing(argv.slice(1));
  if (process.env.ROOMS_REMOTE || (process.env.ROOMS_TOKEN && argv[0] === 'doctor')) {
    return (await import('./remote/client.ts')).runRemotely(PROGRAM, withCommandName(argv));
  }
  return runWords(PROGRAM, argv, async (command) => {
    const home = await openHome(process.env);
    repairCopies(home);
    if (!command.standalone) await prepare(home);
    const progress = (line: string) => process.stderr.write(`${printable(line)}\n`);
    return contextFor(home, await identify(home), { progress });
  });
}

async function prepare(home: Home): Promise<void> {
  upgradeState(home);
  for (const warning of home.config().warnings) process.stderr.write(`rooms: ${warning}\n`);
  if (!existsSync(home.root)) await initHome(home);
}
