// A conversation's own files, which src/state/files/conversations.ts describes.

import { appendFileSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import type { Whereabouts } from '../agents/common/adapter.ts';
import { refuse } from '../base/errors.ts';
import { ifExists, realPath } from '../base/files.ts';
import type { Paths } from '../base/paths.ts';
import { isRinging, silence } from '../messages/bell.ts';
import { FAILURE_KINDS, type FailureKind } from '../room/activity.ts';
import { CONVERSATION_ID, hasFields, TURN } from '../state/content.ts';
import {
  attendFile,
  bindingFile,
  conversationBellFile,
  conversationNoticeFile,
  reportsFile,
  turnFile,
  whereaboutsFile,
} from '../state/files/conversations.ts';
import { memberTurnFile } from '../state/files/members.ts';
import { type Member, readMember } from './member.ts';

export type TurnWord = 'prompted' | 'busy' | 'idle' | 'failed';
export type Turn = { word: TurnWord; at: number; cause?: string; failure?: FailureKind };

/** The cause that is noted with a turn that the user cut short. */
export const INTERRUPTED = 'interrupted';

/** An id becomes a folder's name, so check it before saving anything under it. */
export function requireConversationId(id: string): void {
  if (!CONVERSATION_ID.test(id)) {
    refuse('A conversation id is up to 128 letters, digits and dashes. Check --session.', 'usage');
  }
}

/** Makes the conversation's folder, and gives the bell for it to watch. */
export function registerConversation(paths: Paths, id: string): string {
  requireConversationId(id);
  const bell = conversationBellFile(paths, id).path;
  mkdirSync(dirname(bell), { recursive: true });
  appendFileSync(bell, '');
  return bell;
}

export function noteWhereabouts(paths: Paths, id: string, whereabouts: Whereabouts): void {
  const file = whereaboutsFile(paths, id);
  if (hasFields(whereabouts)) file.write(whereabouts);
  else file.remove();
}

export function whereaboutsOf(paths: Paths, id: string): Whereabouts | undefined {
  requireConversationId(id);
  return whereaboutsFile(paths, id).read();
}

/** The conversation that a process began last. */
export function conversationOfProcess(paths: Paths, pid: number): string | undefined {
  const begunAt = (id: string) => whereaboutsFile(paths, id).modifiedAt();
  return whereaboutsFile
    .list(paths)
    .filter((id) => CONVERSATION_ID.test(id) && whereaboutsOf(paths, id)?.pid === pid)
    .sort((a, b) => begunAt(b) - begunAt(a))[0];
}

export function readTurn(paths: Paths, id: string): Turn | undefined {
  const file = turnFile(paths, id);
  const text = file.read();
  if (text === undefined) return undefined;
  // The shell script writes in place, so for an instant the file is empty.
  const [, word = 'busy', cause, kind] = TURN.exec(text) ?? [];
  const failure = FAILURE_KINDS.find((known) => known === kind);
  return { word: word as TurnWord, cause, failure, at: file.modifiedAt() };
}

export function writeTurn(
  paths: Paths,
  id: string,
  word: TurnWord,
  { cause = '', failure }: Pick<Turn, 'cause' | 'failure'> = {},
): void {
  const text = `${word}\n${cause}${failure ? `\n${failure}` : ''}`;
  ifExists(() => writeFileSync(turnFile(paths, id).path, text));
}

export function hasHooks(paths: Paths, id: string): boolean {
  return turnFile(paths, id).exists();
}

export function setFlag(paths: Paths, id: string, flag: 'attend' | 'reports', isOn: boolean): void {
  const file = (flag === 'attend' ? attendFile : reportsFile)(paths, id);
  if (isOn) ifExists(() => writeFileSync(file.path, ''));
  else file.remove();
}

/** Makes the conversation the member's, and turns the member's bell into a link to its own. */
export function bind(paths: Paths, member: Member, memberBell: string): void {
  const { room, name, role, conversation } = member;
  if (!conversation) return;
  const bell = registerConversation(paths, conversation.id);
  bindingFile(paths, conversation.id).write({ room, name, pid: conversation.pid });
  setFlag(paths, conversation.id, 'reports', role !== 'guest');
  link(memberBell, bell);
  const turn = readTurn(paths, conversation.id);
  if (!turn) return;
  // Kept with the room's own state, where those who show the room watch for changes.
  const watched = memberTurnFile(paths, room, name);
  watched.write(`${turn.word}\n`);
  link(turnFile(paths, conversation.id).path, watched.path);
}

/** A relative link, so that it holds wherever the state folder is mounted. */
function link(from: string, to: string): void {
  const temporary = `${from}.${process.pid}.link`;
  mkdirSync(dirname(from), { recursive: true });
  symlinkSync(relative(realPath(dirname(from)), realPath(to)), temporary);
  renameSync(temporary, from);
}

export function unbind(paths: Paths, id: string): void {
  const turn = readTurn(paths, id);
  for (const file of [bindingFile, attendFile, reportsFile, turnFile]) file(paths, id).remove();
  if (turn) writeTurn(paths, id, turn.word);
}

/** The member that a conversation is. An id from before `/clear` holds while its process does. */
export function memberBoundTo(paths: Paths, id: string): Member | undefined {
  if (!CONVERSATION_ID.test(id)) return undefined;
  const binding = bindingFile(paths, id).read();
  const member = binding && readMember(paths, binding.room, binding.name);
  const current = member?.conversation;
  const isSameProcess = current?.pid !== undefined && current.pid === binding?.pid;
  return current?.id === id || isSameProcess ? member : undefined;
}

export function isConversationRinging(paths: Paths, id: string): boolean {
  return ifExists(() => isRinging(conversationBellFile(paths, id).path)) ?? false;
}

export function leaveNotice(paths: Paths, id: string, text: string): void {
  ifExists(() => writeFileSync(conversationNoticeFile(paths, id).path, text));
  ifExists(() => appendFileSync(conversationBellFile(paths, id).path, '.'));
}

/** For a conversation that is no member: empties its bell and hands over its notice, once. */
export function takeNotice(paths: Paths, id: string): string | undefined {
  // A second process on a member's conversation must leave the bell to the member.
  if (memberBoundTo(paths, id)?.conversation?.id === id) return undefined;
  const file = conversationNoticeFile(paths, id);
  ifExists(() => silence(conversationBellFile(paths, id).path));
  const text = file.read();
  file.remove();
  return text;
}
