// The verbs that the registry offers over MCP, as tools.

import type { Tool as Listing } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/mini';
import { refuse } from '../base/errors.ts';
import { didYouMean, listed, shorten } from '../base/text.ts';
import { memberIn } from '../change/actor.ts';
import type { Context } from '../change/context.ts';
import { requireRemoteVerb, type ToolName, type VerbName } from '../change/verbs.ts';
import { resolveRoom } from '../project/own-room.ts';
import { TITLE_QUOTED_FROM } from '../room/record.ts';
import type { RoomView } from '../snapshot/snapshot.ts';
import { summaryOf } from '../snapshot/summary.ts';
import { joinRoom, leaveRoom } from './agents/guests.ts';
import { ask } from './cards/ask.ts';
import { showBrief } from './cards/brief.ts';
import { addItem } from './items/add.ts';
import { dropItem } from './items/drop.ts';
import { logLine } from './items/log.ts';
import { finishItem, needHelp } from './items/report.ts';
import { showChanges } from './merging/diff.ts';
import { proposeLanding } from './merging/land.ts';
import { mergeItems } from './merging/merge.ts';
import { reviewItem } from './merging/review.ts';
import { syncRoom } from './merging/sync.ts';
import { closeRoom } from './rooms/close.ts';
import { replaceRecord } from './rooms/edit.ts';
import { readMessages } from './rooms/messages.ts';
import { newRoom } from './rooms/new.ts';
import { setFields } from './rooms/set.ts';
import { showRecord } from './rooms/show.ts';
import { listRooms } from './rooms/status.ts';
import { tell } from './rooms/tell.ts';
import { restart } from './sessions/restart.ts';
import { up } from './sessions/up.ts';
import { peek } from './sessions/view.ts';
import { setUpRepo } from './setup/setup.ts';
import {
  answerOrReply,
  draftOrReviewRefinement,
  spawnOneOrReady,
  startOrReviewPrd,
  statusOrYield,
} from './tool-actions.ts';

export type Tool<Result = unknown> = {
  action: {
    (context: Context, input: never): Promise<Result>;
    verb: VerbName;
    summary: string;
    input: z.ZodMiniObject;
  };
  /** Explains the inputs whose names are not enough. */
  hint?: string;
  /** Inputs of the action that an agent has no use for. */
  without?: string[];
  onlyReads?: boolean;
  /** Inputs that follow from those that the agent gave. */
  implied?(input: Record<string, unknown>): Record<string, unknown>;
  /** What the agent is given, if not the action's whole result. */
  present?(result: Result, context: Context): unknown;
};

/** Ties `present` to its action's result. */
const presented = <Result>(tool: Tool<Result>): Tool => tool;

function rosterOf({ room, activity }: RoomView, { actor }: Context) {
  const members = activity.sessions.map(({ member, role, state }) => ({ member, role, state }));
  return { members, you: memberIn(actor, room.name) };
}

const TOOL_OF: Record<ToolName, Tool> = {
  list: presented({
    action: listRooms,
    onlyReads: true,
    present: (views, context) =>
      views.map((view) => ({
        room: view.room.name,
        title: view.room.title,
        title_quoted_from: view.room.brief.doc.field(TITLE_QUOTED_FROM) || undefined,
        status: view.status,
        repos: view.room.brief.repos,
        ...rosterOf(view, context),
      })),
  }),
  status: presented({
    action: statusOrYield,
    hint: 'With `yield`, as it would be if the lead stopped now.',
    onlyReads: true,
    present: (view, context) => ({ ...summaryOf(view), ...rosterOf(view, context) }),
  }),
  show: presented({ action: showRecord, onlyReads: true, present: ({ json }) => json }),
  messages: {
    action: readMessages,
    hint: 'The latest by default; page with `after` or `before` (message ids) while `more` is true.',
    without: ['unpaged'],
    onlyReads: true,
  },
  new: {
    action: newRoom,
    hint: 'You lead a room for the current repo. With `repos: []` it is for talk alone: join it.',
    without: ['session', 'start', 'vacant', 'leadless', 'team'],
    implied: ({ repos }) => ({ vacant: Array.isArray(repos) && repos.length === 0 }),
  },
  join: { action: joinRoom, hint: '`as` is your name there, such as "api".', without: ['session'] },
  leave: { action: leaveRoom, without: ['as'] },
  tell: {
    action: tell,
    hint: '`to` is a member, an item id, "owner" or "all". `re` is the id of the message answered.',
  },
  add: { action: addItem, hint: 'It needs `acceptance` and `inputs` before it can start.' },
  spawn: {
    action: spawnOneOrReady,
    hint: '`ready` starts every ready item.',
    without: ['title', 'force'],
  },
  ask: {
    action: ask,
    hint: 'A decision is hard to undo (`door: "one"`), or has a `default` letter that goes ahead at `due`.',
  },
  answer: {
    action: answerOrReply,
    hint: "`choice` is an option's letter. An owner's card needs their own words in `quote`. `reply` answers their question on a card.",
    without: ['ifMatch', 'source'],
  },
  log: { action: logLine },
  need: { action: needHelp },
  done: {
    action: finishItem,
    hint: '`tick` is "all" or "1,2". `next` names a record, or is "none (why)". A reviewer gives `verdict`, with findings in `done`.',
    without: ['force'],
  },
  review: { action: reviewItem },
  merge: { action: mergeItems },
  land: { action: proposeLanding },
  brief: presented({ action: showBrief, onlyReads: true, present: ({ text }) => ({ text }) }),
  edit: { action: replaceRecord, without: ['ifMatch', 'force'] },
  set: { action: setFields, without: ['force'] },
  prd: { action: startOrReviewPrd },
  rf: { action: draftOrReviewRefinement },
  drop: { action: dropItem },
  diff: { action: showChanges, onlyReads: true },
  sync: { action: syncRoom },
  close: { action: closeRoom, without: ['force'] },
  peek: presented({
    action: peek,
    without: ['colour'],
    onlyReads: true,
    present: (screen) => ({ screen }),
  }),
  restart: { action: restart },
  up: { action: up },
  setup: { action: setUpRepo, without: ['yes', 'none'] },
};

export const TOOLS: Tool[] = Object.values(TOOL_OF);

/** The named tool, once it is known to take all of these inputs. */
function toolFor(name: string, input: Record<string, unknown>): Tool {
  const tool =
    TOOLS.find(({ action }) => action.verb === name) ??
    refuse(`There is no tool "${shorten(name, 40)}".${didYouMean(name, Object.keys(TOOL_OF))}`);
  const known = inputNames(tool);
  const stray = Object.keys(input).find((key) => !known.includes(key));
  if (stray === undefined) return tool;
  const hint = didYouMean(stray, known) || ` It takes ${listed(known, 'and', 20)}.`;
  return refuse(`${name} takes no "${shorten(stray, 40)}".${hint}`);
}

/** Runs a tool for a caller on this machine or another. `room` defaults to the caller's own. */
export async function runTool(
  context: Context,
  name: string,
  given: Record<string, unknown>,
): Promise<unknown> {
  if (context.actor.kind === 'remote') requireRemoteVerb(name);
  const tool = toolFor(name, given);
  const input = { ...given, ...tool.implied?.(given) };
  if (inputNames(tool).includes('room') && (input.room ?? '.') === '.') {
    input.room = await resolveRoom(context, '.');
  }
  const result = await tool.action(context, input as never);
  return tool.present ? tool.present(result, context) : result;
}

function inputNames({ action, without = [] }: Tool): string[] {
  return Object.keys(action.input.shape).filter((name) => !without.includes(name));
}

/** The action checks these, and its error states them. Listed, they would double the text. */
const LIMITS = ['minLength', 'maxLength', 'maxItems', 'minimum', 'maximum', 'pattern'];

export function listingOf(tool: Tool, asksForConversation: boolean): Listing {
  const { action, hint, onlyReads } = tool;
  const { properties = {}, required = [] } = z.toJSONSchema(action.input, {
    io: 'input',
    override: ({ jsonSchema }) => {
      for (const key of LIMITS) delete jsonSchema[key];
    },
  });
  const inputs = inputNames(tool).map((name) => [name, properties[name]]);
  if (asksForConversation) inputs.push(['conversation', { type: 'string' }]);
  return {
    name: action.verb,
    description: [action.summary.replace(/\.?$/, '.'), hint].filter(Boolean).join(' '),
    inputSchema: {
      type: 'object',
      properties: Object.fromEntries(inputs),
      required: required.filter((name) => name !== 'room'),
    },
    annotations: onlyReads ? { readOnlyHint: true } : undefined,
  };
}
