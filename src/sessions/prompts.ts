// An agent's permission prompts and questions. Each is a file for as long as its hook waits.

import { statSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Report } from '../agents/common/adapter.ts';
import { ifExists } from '../base/files.ts';
import { withLock } from '../base/locks.ts';
import type { Paths } from '../base/paths.ts';
import { isRunning } from '../base/process.ts';
import { messagesAfter } from '../messages/log.ts';
import type { Home } from '../record/home.ts';
import type { Prompt } from '../room/activity.ts';
import { promptCountFile, promptFile, type StoredPrompt } from '../state/files/members.ts';
import { locks } from '../state/locks.ts';
import { seesProcesses } from './liveness.ts';
import type { Member, MemberKey } from './member.ts';
import { LOCAL } from './targets.ts';

export type { StoredPrompt };

/** A waiting hook touches its file more often than this. */
const HEARTBEAT_LIFE_MS = 45_000;
const PROMPT_ID = /^Q\d+$/i;

export function withPrompts<Result>(
  paths: Paths,
  room: string,
  work: () => Result,
): Promise<Result> {
  return withLock(locks.prompts(paths, room), work);
}

export function addPrompt(
  paths: Paths,
  draft: Omit<StoredPrompt, 'id' | 'opened'>,
): Promise<StoredPrompt> {
  return withPrompts(paths, draft.room, () => {
    const counter = promptCountFile(paths, draft.room);
    const number = (counter.read() ?? lastAnswered(paths, draft.room)) + 1;
    counter.write(number);
    const prompt = { ...draft, id: `Q${String(number).padStart(2, '0')}`, opened: Date.now() };
    savePrompt(paths, prompt);
    return prompt;
  });
}

/** The count goes with the state folder, and the log must not get two answers with one id. */
function lastAnswered(paths: Paths, room: string): number {
  const answers = messagesAfter(paths, room, 0).filter(({ about = '' }) => PROMPT_ID.test(about));
  return answers.reduce((highest, { about = '' }) => Math.max(highest, Number(about.slice(1))), 0);
}

export function savePrompt(paths: Paths, prompt: StoredPrompt): void {
  promptFile(paths, prompt.room, prompt.id).write(prompt);
}

export function readPrompt(paths: Paths, room: string, id: string): StoredPrompt | undefined {
  return PROMPT_ID.test(id) ? promptFile(paths, room, id).read() : undefined;
}

/** Not at every call: whoever shows the room looks again each time that the file is touched. */
export function keepAlive(paths: Paths, { room, id }: Pick<Prompt, 'room' | 'id'>): void {
  const file = promptFile(paths, room, id);
  const isDue = Date.now() - file.modifiedAt() > HEARTBEAT_LIFE_MS / 3;
  if (isDue) ifExists(() => utimesSync(file.path, new Date(), new Date()));
}

export function removePrompt(paths: Paths, { room, id }: Pick<Prompt, 'room' | 'id'>): void {
  promptFile(paths, room, id).remove();
}

export function promptsOf(paths: Paths, { room, name }: MemberKey): StoredPrompt[] {
  return promptFile
    .all(paths, room)
    .flatMap((file) => file.read() ?? [])
    .filter((prompt) => prompt.member === name)
    .sort((a, b) => a.opened - b.opened);
}

/** When one of the room's prompts was last opened, answered or closed. */
export function promptsChangedAt(paths: Paths, room: string): number | undefined {
  return ifExists(() => statSync(dirname(promptCountFile(paths, room).path)).mtimeMs);
}

/** The prompts that an answer would still reach. */
export function openPrompts(home: Home, member: Member, report: Report | undefined): Prompt[] {
  const checksPid = member.target === LOCAL && seesProcesses(home.env);
  const isOpen = (prompt: StoredPrompt) => {
    const age = Date.now() - promptFile(home, prompt.room, prompt.id).modifiedAt();
    if (prompt.answer || age > HEARTBEAT_LIFE_MS) return false;
    if (checksPid && !isRunning(prompt.hookPid)) return false;
    // An answer in the pane leaves the hook waiting, and shows only in the session's status.
    const hasMovedOn = report && report.status !== 'waiting' && report.at > prompt.opened;
    return prompt.isAside || !hasMovedOn;
  };
  return promptsOf(home, member)
    .filter(isOpen)
    .map(({ call, hookPid, isAside, requestId, rulesSuffice, repo, ...prompt }) => prompt);
}
