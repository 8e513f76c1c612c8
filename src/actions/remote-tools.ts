// The MCP tools of a member on another machine: those of a worker, each run by the host.

import { refuse } from '../base/errors.ts';
import type { Context } from '../change/context.ts';
import { answerCard } from './cards/answer.ts';
import { ask } from './cards/ask.ts';
import { addItem } from './items/add.ts';
import { logLine } from './items/log.ts';
import { finishItem, needHelp } from './items/report.ts';
import { reviewItem } from './merging/review.ts';
import { readMessages, roomStatus, showRecord } from './rooms/read.ts';
import { tell } from './rooms/tell.ts';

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
