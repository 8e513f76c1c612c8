// The MCP tools of a member on another machine: those of a worker, each run by the host.
import type { Context } from '../actions/context.ts';
import { addItem } from '../actions/record/add-item.ts';
import { answerCard } from '../actions/record/answer.ts';
import { ask } from '../actions/record/ask.ts';
import { finishItem, needHelp } from '../actions/record/item-work.ts';
import { logLine } from '../actions/record/log-line.ts';
import { tell } from '../actions/record/tell.ts';
import { readMessages, roomStatus, showRecord } from '../actions/talk/read.ts';
import { reviewItem } from '../actions/teams/review.ts';
import { refuse } from '../base/errors.ts';

const ACTIONS = [
  ...[roomStatus, showRecord, readMessages],
  ...[tell, addItem, ask, answerCard, logLine, needHelp, finishItem, reviewItem],
];

export const REMOTE_TOOLS: string[] = ACTIONS.map(({ verb }) => verb);

/** Every one of them takes a room, and refuses any but the token's. */
export function runTool(
  context: Context,
  own: string,
  verb: string,
  input: Record<string, unknown>,
): Promise<unknown> {
  const action =
    ACTIONS.find((known) => known.verb === verb) ??
    refuse("That tool works only on the room's host. Ask the lead with `tell`.", 'forbidden');
  const room = (input.room ?? '.') === '.' ? own : input.room;
  return action(context, { ...input, room } as never);
}
