// Each conversation with our hooks has a folder of small files. The shell hooks in plugin/ read and
// write them too, which is how a hook with nothing to do decides so without starting Node.
// src/sessions/conversation.ts owns them.
import { join } from 'node:path';
import * as z from 'zod/mini';
import type { Paths } from '../../base/paths.ts';
import { DOTS, EMPTY, hasFields, TURN } from '../content.ts';
import { jsonFile, textFile } from '../file.ts';

export function conversationFolder(paths: Paths, id: string): string {
  return join(paths.state, 'conversations', id);
}

/** Not empty when there may be something to deliver. The agent watches it. */
export const conversationBellFile = textFile('conversations/{id}/bell', DOTS, {
  fix: 'Empty it.',
});

/** The member that the conversation is. Absent outside a room. */
export const bindingFile = jsonFile(
  'conversations/{id}/member',
  () => z.object({ room: z.string(), name: z.string(), pid: z.optional(z.number()) }),
  { durable: false, fix: 'Delete it, and restart that agent.' },
);

/** Its process, folder and transcript, for when it joins a room later. */
export const whereaboutsFile = jsonFile(
  'conversations/{id}/process',
  () => {
    const text = z.optional(z.string());
    const pid = z.optional(z.number());
    return z.object({ pid, cwd: text, transcript: text, backend: text }).check(z.refine(hasFields));
  },
  { durable: false },
);

/** What the last hook saw. */
export const turnFile = textFile('conversations/{id}/turn', TURN);

/** Present while the next hook has something to confirm or close. */
export const attendFile = textFile('conversations/{id}/attend', EMPTY, { fix: 'Empty it.' });

/** Present while a turn's end matters: a seat's reply, a reminder or a gate may be due. */
export const reportsFile = textFile('conversations/{id}/reports', EMPTY, { fix: 'Empty it.' });

/** A message for the conversation itself, such as "you are no longer the lead". */
export const conversationNoticeFile = textFile('conversations/{id}/notice', /^\[rooms\] /);

/** What the agent program last listed for the conversation, shared for a few seconds. */
export const listingFile = jsonFile(
  'conversations/{id}/listing',
  () => {
    const text = z.optional(z.string());
    const entry = z.object({ status: text, waitingFor: text });
    return z.object({ at: z.number(), entry: z.optional(entry) });
  },
  { durable: false },
);
