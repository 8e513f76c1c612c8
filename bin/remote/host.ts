// The command line as the host runs it for a member on another machine.
import { stripVTControlCharacters } from 'node:util';
import { runTool } from '../../src/actions/tools.ts';
import { refuse } from '../../src/base/errors.ts';
import type { Context } from '../../src/change/context.ts';
import { requireRemoteVerb } from '../../src/change/verbs.ts';
import { answerHook } from '../../src/hooks/answer.ts';
import type { FrontEnds } from '../../src/remote/host/answers.ts';
import type { Printout, Program } from '../cli/command.ts';
import { parseWords } from '../cli/parse.ts';
import { runWords } from '../cli/run.ts';

export function frontEndsOf(program: Program): FrontEnds {
  return { runCommand: (context, argv) => runCommand(program, context, argv), runTool, answerHook };
}

async function runCommand(
  program: Program,
  context: Context,
  [name = '', ...words]: string[],
): Promise<Printout> {
  requireRemoteVerb(name);
  const command = await program.loadCommand(name);
  const { args, flags } = parseWords(name, command, words);
  const own = 'room' in context.actor ? context.actor.room : '';
  const named = [args.room ?? []].flat();
  const other = named.find((room) => room !== '.' && room !== own);
  if (other !== undefined) {
    refuse(`This token is for ${own} only. Ask for an invitation to ${other}.`, 'forbidden');
  }
  // An editor or --follow would use the host's terminal, and --session looks outside the room.
  if (name === 'edit' && (!flags.stdin || context.stdin === undefined)) {
    refuse('No editor opens from another machine. Pipe the text in, with --stdin.', 'usage');
  }
  if (flags.follow || flags.session) refuse('That flag works only on the host.', 'forbidden');

  // A command that would cover every room covers the member's own.
  const needsRoom = 'room' in args && named.length === 0;
  const argv = [name, ...(needsRoom ? [own] : []), ...words];
  const { stdout, exitCode } = await runWords(program, argv, async () => context);
  return { stdout: stripVTControlCharacters(stdout), exitCode };
}
