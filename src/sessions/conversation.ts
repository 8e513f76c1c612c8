// Each conversation with our hooks has a folder of small files, which plugin/hooks/hook.sh reads
// and writes too. That is how a hook with nothing to do decides so without starting Node.
//
//   bell      not empty when there may be something to deliver; the agent watches it
//   member    whose conversation this is; absent outside a room
//   process   its pid, folder and transcript, for when it joins a room later
//   turn      what the last hook saw: prompted, busy, idle, or failed and why
//   attend    present while the next hook has something to confirm or close
//   reports   present while a turn's end matters: a seat's reply, a reminder or a gate may be due
//   notice    a word for the conversation itself, such as "you are no longer the lead"
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative } from 'node:path';
import type { Whereabouts } from '../agents/common/adapter.ts';
import { refuse } from '../base/errors.ts';
import {
  ifExists,
  listFolder,
  readState,
  realPath,
  writeAtomically,
  writeState,
} from '../base/files.ts';
import { type Paths, roomState } from '../base/paths.ts';
import { type Member, readMember } from './member.ts';

export type TurnWord = 'prompted' | 'busy' | 'idle' | 'failed';
export type Turn = { word: TurnWord; at: number; cause?: string };
type Binding = { room: string; name: string; pid?: number };

const CONVERSATION_ID = /^\w[\w.-]{0,127}$/;

export function conversationFile(paths: Paths, id: string, file = ''): string {
  if (!CONVERSATION_ID.test(id)) {
    refuse('A conversation id is up to 128 letters, digits and dashes. Check --session.', 'usage');
  }
  return join(paths.state, 'conversations', id, file);
}

/** Makes the conversation's folder, and gives the bell for it to watch. */
export function registerConversation(paths: Paths, id: string): string {
  const bell = conversationFile(paths, id, 'bell');
  mkdirSync(dirname(bell), { recursive: true });
  appendFileSync(bell, '');
  return bell;
}

export function noteWhereabouts(paths: Paths, id: string, whereabouts: Whereabouts): void {
  writeState(conversationFile(paths, id, 'process'), whereabouts, { durable: false });
}

export function whereaboutsOf(paths: Paths, id: string): Whereabouts | undefined {
  return readState(conversationFile(paths, id, 'process'));
}

/** The conversation that a process began last. */
export function conversationOfProcess(paths: Paths, pid: number): string | undefined {
  const begunAt = (id: string) =>
    ifExists(() => statSync(conversationFile(paths, id, 'process')).mtimeMs) ?? 0;
  return listFolder(join(paths.state, 'conversations'))
    .filter((id) => CONVERSATION_ID.test(id) && whereaboutsOf(paths, id)?.pid === pid)
    .sort((a, b) => begunAt(b) - begunAt(a))[0];
}

export function readTurn(paths: Paths, id: string): Turn | undefined {
  const file = conversationFile(paths, id, 'turn');
  return ifExists(() => {
    // The shell script writes in place, so for an instant the file is empty.
    const [word, cause] = readFileSync(file, 'utf8').split('\n');
    return { word: (word || 'busy') as TurnWord, cause, at: statSync(file).mtimeMs };
  });
}

export function writeTurn(paths: Paths, id: string, word: TurnWord, cause = ''): void {
  ifExists(() => writeFileSync(conversationFile(paths, id, 'turn'), `${word}\n${cause}`));
}

export function hasHooks(paths: Paths, id: string): boolean {
  return existsSync(conversationFile(paths, id, 'turn'));
}

export function setFlag(paths: Paths, id: string, flag: 'attend' | 'reports', isOn: boolean): void {
  const file = conversationFile(paths, id, flag);
  if (isOn) ifExists(() => writeFileSync(file, ''));
  else rmSync(file, { force: true });
}

/** Makes the conversation the member's, and turns the member's bell into a link to its own. */
export function bind(paths: Paths, member: Member, memberBell: string): void {
  const { room, name, role, conversation } = member;
  if (!conversation) return;
  const bell = registerConversation(paths, conversation.id);
  const binding: Binding = { room, name, pid: conversation.pid };
  writeState(conversationFile(paths, conversation.id, 'member'), binding);
  setFlag(paths, conversation.id, 'reports', role === 'worker' || role === 'seat');
  link(memberBell, bell);
  const turn = readTurn(paths, conversation.id);
  if (!turn) return;
  // Kept with the room's own state, where those who show the room watch for changes.
  const watched = roomState(paths, room, 'turns', name);
  writeAtomically(watched, `${turn.word}\n`, { durable: false });
  link(conversationFile(paths, conversation.id, 'turn'), watched);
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
  for (const file of ['member', 'attend', 'reports', 'turn']) {
    rmSync(conversationFile(paths, id, file), { force: true });
  }
  if (turn) writeTurn(paths, id, turn.word);
}

/** The member that a conversation is. An id from before `/clear` holds while its process does. */
export function memberBoundTo(paths: Paths, id: string): Member | undefined {
  if (!CONVERSATION_ID.test(id)) return undefined;
  const binding = readState<Binding>(conversationFile(paths, id, 'member'));
  const member = binding && readMember(paths, binding.room, binding.name);
  const current = member?.conversation;
  const isSameProcess = current?.pid !== undefined && current.pid === binding?.pid;
  return current?.id === id || isSameProcess ? member : undefined;
}

export function isRinging(paths: Paths, id: string): boolean {
  return (ifExists(() => statSync(conversationFile(paths, id, 'bell')).size) ?? 0) > 0;
}

export function leaveNotice(paths: Paths, id: string, text: string): void {
  ifExists(() => writeFileSync(conversationFile(paths, id, 'notice'), text));
  ifExists(() => appendFileSync(conversationFile(paths, id, 'bell'), '.'));
}

/** For a conversation that is no member: empties its bell and hands over its notice, once. */
export function takeNotice(paths: Paths, id: string): string | undefined {
  // A second process on a member's conversation must leave the bell to the member.
  if (memberBoundTo(paths, id)?.conversation?.id === id) return undefined;
  const file = conversationFile(paths, id, 'notice');
  if (isRinging(paths, id)) truncateSync(conversationFile(paths, id, 'bell'));
  const text = ifExists(() => readFileSync(file, 'utf8'));
  rmSync(file, { force: true });
  return text;
}
