// The entry of the bundle. Hooks run on every agent's turn, so they skip the command table.
import { explain, RoomsError } from '../src/base/errors.ts';
import { printable } from '../src/base/text.ts';

async function main(argv: string[]): Promise<void> {
  if (argv[0] === 'hook') {
    const { runHook } = await import('../src/hooks/run.ts');
    return runHook(argv[1] ?? '');
  }
  const { runCommandLine } = await import('./dispatch.ts');
  const { stdout, exitCode } = await runCommandLine(argv);
  if (stdout) process.stdout.write(stdout);
  if (exitCode !== 0) process.exitCode = exitCode;
}

function fail(error: unknown): void {
  process.stderr.write(`rooms: ${printable(explain(error))}\n`);
  if (process.env.ROOMS_DEBUG) console.error(error);
  process.exitCode = error instanceof RoomsError && error.kind === 'usage' ? 2 : 1;
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', () => process.exit());
main(process.argv.slice(2)).catch(fail);
