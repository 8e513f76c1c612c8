import { existsSync } from 'node:fs';
import { printable } from '../src/base/text.ts';
import { type Context, contextFor } from '../src/change/context.ts';
import { initHome } from '../src/change/home-repo.ts';
import { identify } from '../src/change/identify.ts';
import { resolveRoom } from '../src/project/own-room.ts';
import { type Home, openHome } from '../src/record/home.ts';
import { offerFrontEnds } from '../src/sweep/front-ends.ts';
import type { AnyCommand, Report } from './cli/command.ts';
import { inTermsOfFlags, type Parsed, parseWords } from './cli/parse.ts';
import { isInteractive } from './cli/terminal.ts';
import { loadCommand } from './commands/table.ts';

/** What to print and how to exit. */
export type Printout = { stdout: string; exitCode: number };

/** Runs a command line on this machine's home. */
export async function runCommandLine(argv: string[]): Promise<Printout> {
  if (argv[0] === 'remote')
    return (await import('./remote/plumbing.ts')).runPlumbing(argv.slice(1));
  if (process.env.ROOMS_REMOTE || (process.env.ROOMS_TOKEN && argv[0] === 'doctor')) {
    return (await import('./remote/client.ts')).runRemotely(withCommandName(argv));
  }
  offerFrontEnds(async () => (await import('./remote/host.ts')).frontEnds);
  return runWords(argv, async (command) => {
    const home = await openHome(process.env);
    if (!command.standalone) await prepare(home);
    const progress = (line: string) => process.stderr.write(`${printable(line)}\n`);
    return contextFor(home, await identify(home), { progress });
  });
}

/** Runs a command line in whatever context `contextOf` gives, which it asks for only if needed. */
export async function runWords(
  argv: string[],
  contextOf: (command: AnyCommand, name: string) => Promise<Context>,
): Promise<Printout> {
  const [name, ...words] = withCommandName(argv);
  const command = await loadCommand(name);
  const { args, flags } = parseWords(name, command, words);
  if (flags.help) {
    const { helpFor } = await import('./cli/help.ts');
    return printoutOf({ text: helpFor(name, command) }, false);
  }
  const context = await contextOf(command, name);
  await resolveRooms(context, args);
  const report = await command.run(context, args as never, flags as never).catch((error) => {
    throw inTermsOfFlags(error, command);
  });
  return printoutOf(report ?? {}, flags.json === true);
}

function withCommandName(argv: string[]): [string, ...string[]] {
  const [first, ...rest] = argv;
  if (first === undefined) return [isInteractive() ? 'dashboard' : 'status'];
  if (first === '--help' || first === '-h') return ['help', ...rest];
  if (first === '--version' || first === '-v') return ['version', ...rest];
  return first === '--json' ? ['status', ...argv] : [first, ...rest];
}

async function prepare(home: Home): Promise<void> {
  for (const warning of home.config().warnings) process.stderr.write(`rooms: ${warning}\n`);
  if (!existsSync(home.root)) await initHome(home);
}

async function resolveRooms(context: Context, args: Parsed['args']): Promise<void> {
  const { room } = args;
  if (typeof room === 'string') args.room = await resolveRoom(context, room);
  else if (room) args.room = await Promise.all(room.map((typed) => resolveRoom(context, typed)));
}

function printoutOf({ text, json, exitCode = 0 }: Report, wantsJson: boolean): Printout {
  if (wantsJson && json !== undefined) {
    return { stdout: `${JSON.stringify(json, null, 2)}\n`, exitCode };
  }
  const printed = typeof text === 'function' ? text() : text;
  return { stdout: printed ? `${printed.replace(/\n$/, '')}\n` : '', exitCode };
}
