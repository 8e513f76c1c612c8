// The actions that are offered as tools. Each costs every conversation context, so they are few.

import type { Tool as Listing } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/mini';
import type { ActorKind } from '../change/actor.ts';
import type { Context } from '../change/context.ts';
import { joinRoom, leaveRoom } from './agents/guests.ts';
import { answerCard } from './cards/answer.ts';
import { ask } from './cards/ask.ts';
import { addItem } from './items/add.ts';
import { logLine } from './items/log.ts';
import { finishItem, needHelp } from './items/report.ts';
import { proposeLanding } from './merging/land.ts';
import { mergeItems } from './merging/merge.ts';
import { reviewItem } from './merging/review.ts';
import { makeRoom } from './rooms/make-room.ts';
import { listRooms, readMessages, roomStatus, showRecord } from './rooms/read.ts';
import { tell } from './rooms/tell.ts';
import { spawnWorker } from './sessions/spawn.ts';

type AnyAction = {
  (context: Context, input: never): Promise<unknown>;
  verb: string;
  summary: string;
  who: readonly ActorKind[];
  input: z.ZodMiniObject;
};

export type Tool = {
  action: AnyAction;
  /** What the names of its inputs leave unsaid. */
  hint?: string;
  /** Inputs of the action that an agent has no use for. */
  without?: string[];
  onlyReads?: boolean;
};

export const TOOLS: Tool[] = [
  { action: listRooms, onlyReads: true },
  { action: roomStatus, onlyReads: true },
  { action: showRecord, onlyReads: true },
  {
    action: readMessages,
    hint: 'The latest by default; page with `after` or `before` (message ids) while `more` is true.',
    onlyReads: true,
  },
  {
    action: makeRoom,
    hint: 'You lead a room for the current repo. With `repos: []` it is for talk alone: join it.',
  },
  { action: joinRoom, hint: '`as` is your name there, such as "api".', without: ['session'] },
  { action: leaveRoom, without: ['as'] },
  {
    action: tell,
    hint: '`to` is a member, an item id, "owner" or "all". `re` is the id of the message answered.',
  },
  { action: addItem, hint: 'It needs `acceptance` and `inputs` before it can start.' },
  { action: spawnWorker, without: ['title', 'force'] },
  {
    action: ask,
    hint: 'A decision is hard to undo (`door: "one"`), or has a `default` letter that goes ahead at `due`.',
  },
  {
    action: answerCard,
    hint: "`choice` is an option's letter. An owner's card needs their own words in `quote`.",
    without: ['ifMatch', 'source'],
  },
  { action: logLine },
  { action: needHelp },
  {
    action: finishItem,
    hint: '`tick` is "all" or "1,2". `next` names a record, or is "none (why)".',
    without: ['force'],
  },
  { action: reviewItem },
  { action: mergeItems },
  { action: proposeLanding },
];

export function inputNames({ action, without = [] }: Tool): string[] {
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
