// Takes one command line from its words to what it prints.
import type { Context } from '../../src/change/context.ts';
import { resolveRoom } from '../../src/project/own-room.ts';
import type { AnyCommand, Printout, Program, Report } from './command.ts';
import { type Parsed, parseWords, withFlagNames } from './parse.ts';
import { isInteractive } from './terminal.ts';

/** Runs a command line. It calls `contextOf` only when it needs the home. */
export async function runWords(
  program: Program,
  argv: string[],
  contextOf: (command: AnyCommand, name: string) => Promise<Context>,
): Promise<Printout> {
  const [name, ...words] = withCommandName(argv);
  const command = await program.loadCommand(name);
  const { args, flags } = parseWords(name, command, words);
  if (flags.help) {
    const { helpFor } = await import('./help.ts');
    const homeOf = async () => (await contextOf(await program.loadCommand('help'), 'help')).home;
    return printoutOf({ text: await helpFor(name, command, homeOf) }, false);
  }
  const context = await contextOf(command, name);
  await resolveRooms(context, args);
  const report = await command
    .run(context, args as never, flags as never, program)
    .catch((error) => {
      throw withFlagNames(error, command);
    });
  return printoutOf(report ?? {}, flags.json === true);
}

export function withCommandName(argv: string[]): [string, ...string[]] {
  const [first, ...rest] = argv;
  if (first === undefined) return [isInteractive() ? 'dashboard' : 'status'];
  if (first === '--help' || first === '-h') return ['help', ...rest];
  if (first === '--version' || first === '-v') return ['version', ...rest];
  return first === '--json' ? ['status', ...argv] : [first, ...rest];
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
