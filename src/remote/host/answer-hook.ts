// The host runs a remote agent's hooks as it would a local one's, so its state and receipts are true.

import { refuse } from '../../base/errors.ts';
import type { Context } from '../../change/context.ts';
import { isRinging } from '../../messages/bell.ts';
import { Mailbox } from '../../messages/mailbox.ts';
import type { Home } from '../../record/home.ts';
import { memberBoundTo } from '../../sessions/conversation.ts';
import { seedVariables } from '../../sessions/environment.ts';
import { readMember } from '../../sessions/member.ts';
import { delivers, momentOf, type RequestOf, type Results } from '../protocol/requests.ts';
import { fetchRemoteWork } from '../targets/sync.ts';
import { noteArrival, noteDeparture, notePresence } from './presence.ts';
import type { Caller } from './rpc-server.ts';

export type HookAnswerer = (
  home: Home,
  event: string,
  payload: object,
  signal: AbortSignal,
  requestId?: string,
) => Promise<string>;

const NOTHING: Results['hook'] = { output: '', more: false };

export async function answerRemoteHook(
  context: Context,
  answerHook: HookAnswerer,
  { event, payload, pid, missed }: RequestOf<'hook'>,
  { invitation, isRepeat, signal }: Caller,
): Promise<Results['hook']> {
  const { home, requestId } = context;
  const { room, member: name } = invitation;
  const moment = momentOf(event);
  const conversation = String(payload.session_id);
  const holder = memberBoundTo(home, conversation);
  if (holder && (holder.room !== room || holder.name !== name)) {
    refuse("That conversation is another member's. Start a new one.", 'forbidden');
  }
  if (moment === 'start') await noteArrival(home, invitation, pid);
  const launch = readMember(home, room, name)?.launch?.id;
  if (!launch || (!holder && moment !== 'start')) return NOTHING;

  const mailbox = new Mailbox(home, room, name);
  const mayHaveLostMail = missed || (isRepeat && delivers(event));
  if (mayHaveLostMail && isRinging(mailbox.toldFlag)) await mailbox.rewind();
  // So that its work is safe here, and the conflict radar sees it. A merge reports any failure.
  if (moment === 'stop') await fetchRemoteWork(context, room, name).catch(() => {});

  const seed = seedVariables({ room, member: name, launch });
  const env = { ...home.env, ...seed, CLAUDE_PID: pid?.toString() };
  // A transcript is noted at the start, and never read here, where its path means another file.
  const transcript_path = moment === 'start' ? payload.transcript_path : undefined;
  const input = {
    ...payload,
    session_id: conversation,
    conversation_id: undefined,
    transcript_path,
  };
  const output = await answerHook({ ...home, env }, event, input, signal, requestId);
  if (moment === 'end' && payload.reason !== 'clear')
    await noteDeparture(home, invitation, conversation);
  else await notePresence(home, invitation);
  return { output, more: output !== '' && isRinging(mailbox.bell) };
}
