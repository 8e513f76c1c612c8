// The host runs a remote agent's hooks as it would a local one's, so its state and receipts are true.

import { hookNamed } from '../../agents/registry.ts';
import { refuse } from '../../base/errors.ts';
import type { Context } from '../../change/context.ts';
import { isRinging } from '../../messages/bell.ts';
import { Mailbox } from '../../messages/mailbox.ts';
import type { Home } from '../../record/home.ts';
import { memberBoundTo } from '../../sessions/conversation.ts';
import { seedVariables } from '../../sessions/environment.ts';
import { readMember } from '../../sessions/member.ts';
import type { RequestOf, Results } from '../protocol/requests.ts';
import { fetchRemoteWork } from '../targets/sync.ts';
import { noteArrival, noteDeparture, notePresence } from './presence.ts';
import type { Caller } from './rpc-server.ts';

export type HookAnswerer = (
  home: Home,
  event: string,
  payload: Record<string, unknown>,
  signal: AbortSignal,
  requestId?: string,
) => Promise<string>;

const NOTHING: Results['hook'] = { output: '', more: false };

export async function answerRemoteHook(
  context: Context,
  answerHook: HookAnswerer,
  { event: hookName, payload, pid, missed }: RequestOf<'hook'>,
  { invitation, isRepeat, signal }: Caller,
): Promise<Results['hook']> {
  const { home, requestId } = context;
  const { room, member: name } = invitation;
  const { hooks, event } = await hookNamed(hookName);
  const { remote, conversationField } = hooks;
  if (!remote) return NOTHING;
  const conversation = String(payload[conversationField]);
  const holder = memberBoundTo(home, conversation);
  if (holder && (holder.room !== room || holder.name !== name)) {
    refuse("That conversation is another member's. Start a new one.", 'forbidden');
  }
  if (event === 'start') await noteArrival(home, invitation, pid);
  const launch = readMember(home, room, name)?.launch?.id;
  if (!launch || (!holder && event !== 'start')) return NOTHING;

  const mailbox = new Mailbox(home, room, name);
  const mayHaveLostMail = missed || (isRepeat && remote.delivering.includes(event));
  if (mayHaveLostMail && isRinging(mailbox.toldFlag)) await mailbox.rewind();
  // Fetch its commits, as a backup and for the conflict radar. A later merge reports any failure.
  if (event === 'stop') await fetchRemoteWork(context, room, name).catch(() => {});

  const seed = seedVariables({ room, member: name, launch });
  const env = { ...home.env, ...seed, CLAUDE_PID: pid?.toString() };
  const input: Record<string, unknown> = { ...payload, [conversationField]: conversation };
  // The transcript's path is on the member's machine. Store it at the start, but never read it.
  if (event !== 'start') input[remote.transcriptField] = undefined;
  const output = await answerHook({ ...home, env }, hookName, input, signal, requestId);
  if (event === 'end' && !remote.startsAnew?.(payload as never))
    await noteDeparture(home, invitation, conversation);
  else await notePresence(home, invitation);
  return { output, more: output !== '' && isRinging(mailbox.bell) };
}
