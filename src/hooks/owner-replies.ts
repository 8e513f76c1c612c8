// Nobody may be watching a member's terminal, so what it says last in a turn is posted to the
// owner when it answers their message, or when a lead ends on a question.
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { messagesAfter } from '../messages/log.ts';
import { isOwnersWord, MAX_MESSAGE_LENGTH, type Message } from '../messages/message.ts';
import { closingQuestion } from '../messages/question.ts';
import { markReadByOwner, unreadByOwner } from '../messages/unread.ts';
import type { Home } from '../record/home.ts';
import { loadRoom } from '../room/load.ts';
import { hasNoLead } from '../room/next-steps.ts';
import { isSilence } from '../seats/rules.ts';
import { setFlag } from '../sessions/conversation.ts';
import type { Member } from '../sessions/member.ts';
import { exchangeFile } from '../state/files/messages.ts';

/** Seats have their own rules for replies, and a guest's conversation is its user's. */
function repliesToOwner({ role }: Member): boolean {
  return role === 'lead' || role === 'worker';
}

/** Remembers that these messages were handed over in this turn, and whether one is the owner's. */
export async function noteHeard(home: Home, member: Member, messages: Message[]): Promise<void> {
  if (!repliesToOwner(member)) return;
  const { room, name, role, conversation } = member;
  const last = messages.findLast(isOwnersWord);
  // The lead speaks for the team when the owner writes to all.
  const isAsked =
    last && (last.to === name || role === 'lead' || hasNoLead(await loadRoom(home, room)));
  const file = exchangeFile(home, room, name);
  if (isAsked) {
    file.write({ hadMail: true, owed: last.id });
    if (conversation) setFlag(home, conversation.id, 'reports', true);
  } else if (role === 'lead') file.write({ hadMail: true, owed: file.read()?.owed });
}

export async function replyToOwner(context: Context, member: Member, said = ''): Promise<void> {
  if (!repliesToOwner(member)) return;
  const { home } = context;
  const { room, name, role } = member;
  const file = exchangeFile(home, room, name);
  const { owed, hadMail, question: earlier } = file.read() ?? {};
  if (earlier && !hadMail) await readInChat(home, room);

  const text = isSilence(said) ? '' : fitted(said.trim());
  const question = role === 'lead' ? closingQuestion(text) : undefined;
  const sent = owed === undefined ? [] : messagesAfter(home, room, owed);
  const own = sent.filter(({ from, to, quiet }) => from === name && to === 'owner' && !quiet);
  const isDue = question || (owed !== undefined && own.length === 0);
  if (text && isDue && !own.some((message) => message.text.trim() === text)) {
    const kind = question ? 'question' : 'answer';
    await changeRoom(context, room, (change) =>
      change.announce({ from: name, to: 'owner', kind, text, re: owed }),
    );
  }
  if (question) file.write({ hadMail: false, question });
  else file.remove();
}

function fitted(reply: string): string {
  if (reply.length <= MAX_MESSAGE_LENGTH) return reply;
  const mark = '…\n\n(Cut here. The rest is in the conversation.)';
  return reply.slice(0, MAX_MESSAGE_LENGTH - mark.length) + mark;
}

/** A turn with no message in it was typed, so the owner has seen the question before it. */
async function readInChat(home: Home, room: string): Promise<void> {
  const [only, ...others] = unreadByOwner(home, room);
  if (only?.from === 'lead' && others.length === 0) await markReadByOwner(home, room, only.id);
}
