// A room's members and what is kept for each. src/sessions owns these, and src/seats the last two.
import * as z from 'zod/mini';
import { CONVERSATION_ID, MEMBER_ROLES, TURN } from '../content.ts';
import { type Content, jsonFile, textFile } from '../file.ts';

export type Member = Content<typeof memberFile>;

/** What rooms remembers of a member between processes. Whether it is alive is never stored. */
export const memberFile = jsonFile('rooms/{room}/sessions/{member}.json', memberSchema, {
  durable: false,
  keyFields: ['room', 'name'],
  fix: 'End that agent if it still runs, delete the file, and start the member again.',
});

export function memberSchema() {
  const [text, number] = [z.string(), z.number()];
  const maybeText = z.optional(text);
  const maybeNumber = z.optional(number);
  const flag = z.optional(z.boolean());
  return z.object({
    room: text,
    name: text,
    role: z.enum(MEMBER_ROLES),
    intent: z.enum([
      // Meant to be running, so its absence is a crash or a reboot.
      'run',
      // Waits for a slot under the worker cap.
      'queued',
      // Ended by itself or by another agent. A message may start it again.
      'ended',
      // Stopped by `rooms down`, until `rooms up`.
      'down',
      // Stopped by the owner. Nothing starts it but a command that names it.
      'stopped',
    ]),
    backend: text,
    target: text,
    socket: maybeText,
    cwd: text,
    /** What was asked for on the command line. It holds at every later start. */
    choices: z.object({
      repo: maybeText,
      base: maybeText,
      cwd: maybeText,
      tier: maybeText,
      model: maybeText,
      effort: maybeText,
      permissionMode: maybeText,
      backend: maybeText,
      target: maybeText,
      title: maybeText,
      brief: maybeText,
    }),
    /** The latest start. Absent for a conversation that rooms did not start. */
    launch: z.optional(
      z.object({
        id: text,
        at: number,
        hasPrompt: z.boolean(),
        oneShot: flag,
        /** The home's real path at the time, from which its pane's tag was made. */
        home: maybeText,
      }),
    ),
    conversation: z.optional(
      z.object({
        id: text.check(z.regex(CONVERSATION_ID)),
        transcript: maybeText,
        /** The agent's process, where it runs. */
        pid: maybeNumber,
        /** The launch in which it last reported, for a session that rooms started. */
        launch: maybeText,
        seenAt: number,
        /** When its process left it, as `/clear` does on the way to the next one. */
        leftAt: maybeNumber,
      }),
    ),
    /** A start is being prepared. True only while its process holds the launch lock. */
    settingUp: flag,
    /** Launched by a `spawn` that has yet to say so on the item. */
    unrecorded: flag,
    queuedAt: maybeNumber,
    /** To be ended once its turn is over. */
    leaving: flag,
    /** A worker that ends turns without reporting is reminded, and then counts as silent. */
    unreported: z.optional(z.enum(['reminded', 'silent'])),
    /** How many times in a row messages have kept its turn going. */
    continued: maybeNumber,
    /** The last warning about its time cap that the lead was sent. */
    overrun: maybeText,
    /** The launch whose exit the room has been told of. */
    exitReportedFor: maybeText,
    /** Version 1's name for `exitReportedFor`. Only `readMember` and `writeMember` use it. */
    mourned: maybeText,
    limit: z.optional(z.object({ since: number, announced: flag })),
    limitedMs: maybeNumber,
    /** Automatic starts and rings since it last read its messages, for back-off. */
    retries: z.optional(z.object({ count: number, at: number, cause: maybeText })),
  });
}

/** Present from `rooms down` until something is started by hand. Nothing starts by itself meanwhile. */
export const downFile = jsonFile('rooms/{room}/down', () => z.literal(true), {
  fix: 'Delete it, and run `rooms down` again if the room should stay down.',
});

/** The target of the conversation's `turn` link, kept here for those who watch the room. */
export const memberTurnFile = textFile('rooms/{room}/turns/{member}', TURN);

export type Question = {
  question: string;
  /** A word or two that names it. */
  header: string;
  multiple: boolean;
  options: { key: string; label: string; description?: string }[];
};

export function questionSchema(): z.ZodMiniType<Question> {
  const description = z.optional(z.string());
  const options = z.array(z.object({ key: z.string(), label: z.string(), description }));
  return z.object({ question: z.string(), header: z.string(), multiple: z.boolean(), options });
}

export type StoredPrompt = Content<typeof promptFile>;

/** A permission prompt or question, while its hook waits. A tool's input may hold a secret. */
export const promptFile = jsonFile(
  'rooms/{room}/prompts/{id}',
  () =>
    z.object({
      room: z.string(),
      id: z.string(),
      member: z.string(),
      title: z.string(),
      detail: z.string(),
      options: z.array(z.object({ key: z.string(), label: z.string() })),
      freeText: z.boolean(),
      format: z.optional(z.enum(['diff', 'markdown'])),
      questions: z.optional(z.array(questionSchema())),
      rules: z.optional(z.array(z.string())),
      rulesSuffice: z.optional(z.boolean()),
      /** The repo that its member works in. */
      repo: z.optional(z.string()),
      opened: z.number(),
      /** Identifies the tool call, so that the prompt closes when that call has run. */
      call: z.string(),
      hookPid: z.number(),
      /** A subagent's prompt, which the session's own status may not show. */
      isAside: z.boolean(),
      /** The request that opened it, for a hook on another machine. */
      requestId: z.optional(z.string()),
      answer: z.optional(
        z.object({
          key: z.optional(z.string()),
          text: z.optional(z.string()),
          answers: z.optional(z.array(z.string())),
        }),
      ),
    }),
  {
    durable: false,
    mode: 0o600,
    keyFields: ['room', 'id'],
    names: /^Q\d+$/,
    fix: "Delete it, and answer the prompt in the agent's own terminal.",
  },
);

/** The number of the room's latest prompt. */
export const promptCountFile = jsonFile('rooms/{room}/prompts/count', () => z.int());

export type Spend = Content<typeof spendFile>;

/** A room's spend in dollars, by the agents' own estimates. */
export const spendFile = jsonFile('rooms/{room}/spend.json', () => {
  const numbers = z.record(z.string(), z.number());
  return z.object({
    total: z.number(),
    members: numbers,
    /** By local date: `2026-03-02`. */
    days: numbers,
    /** Each conversation's last running total, from which the next report's share is found. */
    conversations: numbers,
    contextPercent: numbers,
  });
});

/** The last message that a seat has replied to or let pass, and whether it has ended a turn. */
export const seatProgressFile = jsonFile('rooms/{room}/seats/{member}.json', () =>
  z.object({ answered: z.number(), hasOpened: z.boolean() }),
);

/** The count that the cap on seats' turns applies to. */
export const seatTurnsFile = jsonFile(
  'rooms/{room}/seat-turns.json',
  () =>
    z.object({
      /** The last message that has been counted. */
      countedTo: z.number(),
      /** The last message from the owner or the lead, which started the count again. */
      since: z.number(),
      /** Seats' messages since then. A silent turn keeps no conversation going, so it is free. */
      turns: z.number(),
      /** The card that asks the owner, while the seats are stopped. */
      card: z.optional(z.string()),
    }),
  { durable: false },
);
