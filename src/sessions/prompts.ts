// An agent's permission prompts and questions. Each is a file for as long as its hook waits.

import { rmSync, statSync, utimesSync } from 'node:fs';
import type { Report } from '../agents/common/adapter.ts';
import { ifExists, listFolder, readState, writeState } from '../base/files.ts';
import { withLock } from '../base/locks.ts';
import { type Paths, roomState } from '../base/paths.ts';
import type { Home } from '../record/home.ts';
import type { Prompt } from '../room/activity.ts';
import { locks } from '../state/locks.ts';
import { isRunning, seesProcesses } from './liveness.ts';
import type { Member, MemberKey } from './member.ts';
import { LOCAL } from './targets.ts';

export type PromptAnswer = { key?: string; text?: string };

export type StoredPrompt = Prompt & {
  /** Identifies the tool call, so that the prompt closes when that call has run. */
  call: string;
  hookPid: number;
  /** A subagent's prompt, which the session's own status may not show. */
  isAside: boolean;
  /** The request that opened it, for a hook on another machine. */
  requestId?: string;
  answer?: PromptAnswer;
};

/** A waiting hook touches its file more often than this. */
const HEARTBEAT_LIFE_MS = 45_000;
export const PROMPT_ID: RegExp = /^Q\d+$/i;

const promptFile = (paths: Paths, room: string, id: string) =>
  roomState(paths, room, 'prompts', id);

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
    const counter = promptFile(paths, draft.room, 'count');
    const number = (readState<number>(counter) ?? 0) + 1;
    writeState(counter, number);
    const prompt = { ...draft, id: `Q${String(number).padStart(2, '0')}`, opened: Date.now() };
    savePrompt(paths, prompt);
    return prompt;
  });
}

export function savePrompt(paths: Paths, prompt: StoredPrompt): void {
  // A tool's input may hold a secret.
  writeState(promptFile(paths, prompt.room, prompt.id), prompt, { durable: false, mode: 0o600 });
}

export function readPrompt(paths: Paths, room: string, id: string): StoredPrompt | undefined {
  return PROMPT_ID.test(id) ? readState(promptFile(paths, room, id)) : undefined;
}

/** Not at every call: whoever shows the room looks again each time that the file is touched. */
export function keepAlive(paths: Paths, { room, id }: Pick<Prompt, 'room' | 'id'>): void {
  const file = promptFile(paths, room, id);
  if (ageOf(file) > HEARTBEAT_LIFE_MS / 3) ifExists(() => utimesSync(file, new Date(), new Date()));
}

function ageOf(file: string): number {
  return Date.now() - (ifExists(() => statSync(file).mtimeMs) ?? 0);
}

export function removePrompt(paths: Paths, { room, id }: Pick<Prompt, 'room' | 'id'>): void {
  rmSync(promptFile(paths, room, id), { force: true });
}

export function promptsOf(paths: Paths, { room, name }: MemberKey): StoredPrompt[] {
  return listFolder(roomState(paths, room, 'prompts'))
    .flatMap((id) => readPrompt(paths, room, id) ?? [])
    .filter((prompt) => prompt.member === name)
    .sort((a, b) => a.opened - b.opened);
}

/** The prompts that an answer would still reach. */
export function openPrompts(home: Home, member: Member, report: Report | undefined): Prompt[] {
  const checksPid = member.target === LOCAL && seesProcesses(home.env);
  const isOpen = (prompt: StoredPrompt) => {
    const age = ageOf(promptFile(home, prompt.room, prompt.id));
    if (prompt.answer || age > HEARTBEAT_LIFE_MS) return false;
    if (checksPid && !isRunning(prompt.hookPid)) return false;
    // An answer in the pane leaves the hook waiting, and shows only in the session's status.
    const hasMovedOn = report && report.status !== 'waiting' && report.at > prompt.opened;
    return prompt.isAside || !hasMovedOn;
  };
  return promptsOf(home, member)
    .filter(isOpen)
    .map(
      ({ call: _call, hookPid: _pid, isAside: _aside, requestId: _request, ...prompt }) => prompt,
    );
}
