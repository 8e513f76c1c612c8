// What the host does with each request. Who is asking comes from the token, and from nothing else.
import { randomUUID } from 'node:crypto';
import type { Actor } from '../actions/actor.ts';
import { bringBack } from '../actions/away.ts';
import { type Context, contextFor } from '../actions/context.ts';
import { type Invitation, logKey } from '../actions/remote/invitations.ts';
import { newMember } from '../actions/sessions/new-member.ts';
import { refuse } from '../base/errors.ts';
import { isRinging } from '../messages/bell.ts';
import { messagesAfter } from '../messages/log.ts';
import { Mailbox } from '../messages/mailbox.ts';
import type { Home } from '../record/home.ts';
import { memberIn } from '../sessions/conversation.ts';
import { seedVariables, withoutIdentity } from '../sessions/environment.ts';
import { type Member, readMember, saveMember, updateMember } from '../sessions/member.ts';
import { INVITED } from '../sessions/targets.ts';
import { DELIVERING_HOOKS, type RequestOf, type Results } from './requests.ts';
import type { Answerer, Caller } from './switchboard.ts';

/** The command line and the hooks, which lie above this layer and are handed down to it. */
export type FrontEnds = {
  runCommand(context: Context, argv: string[]): Promise<Results['command']>;
  answerHook(
    home: Home,
    event: string,
    payload: object,
    signal: AbortSignal,
    id: string,
  ): Promise<string>;
};

export function answersFrom(home: Home, frontEnds: FrontEnds): Answerer {
  const env = withoutIdentity(home.env);
  return async (request, caller) => {
    const { room, member, id } = caller.invitation;
    switch (request.kind) {
      case 'hello':
        return { room, member, logKey: logKey(home, room) } satisfies Results['hello'];
      case 'log':
        return messagesAfter(home, room, request.after) satisfies Results['log'];
      case 'hook':
        return answerHook({ ...home, env }, frontEnds, request, caller);
      case 'command': {
        const own = { ...home, env: { ...env, ROOMS_AS: request.author } };
        const options = { requestId: `${id}.${request.id}`, stdin: request.stdin, cwd: '/' };
        const context = contextFor(own, actorOf(caller.invitation), options);
        return frontEnds.runCommand(context, request.argv);
      }
    }
  };
}

function actorOf({ room, member, role }: Invitation): Actor {
  return { kind: 'remote', room, member, role };
}

async function answerHook(
  home: Home,
  frontEnds: FrontEnds,
  { id, event, payload, pid, missed }: RequestOf<'hook'>,
  { invitation, isRepeat, signal }: Caller,
): Promise<Results['hook']> {
  const { room, member: name } = invitation;
  const holder = memberIn(home, String(payload.session_id));
  if (holder && (holder.room !== room || holder.name !== name)) {
    refuse("That conversation is another member's. Start a new one.", 'forbidden');
  }
  const isArrival = !invitation.forLaunch && event === 'start';
  const member = isArrival ? await arrive(home, invitation, pid) : readMember(home, room, name);
  if (!member?.launch) return { output: '', more: false };

  const mailbox = new Mailbox(home, room, name);
  const mayHaveLostMail = missed || (isRepeat && DELIVERING_HOOKS.includes(event));
  if (mayHaveLostMail && isRinging(mailbox.toldFlag)) await mailbox.rewind();
  // The gate and the conflict radar look at the mirror. A merge reports what goes wrong here.
  if (event === 'stop') {
    await bringBack(contextFor(home, actorOf(invitation)), room, name).catch(() => {});
  }

  const seed = seedVariables({ room, member: name, launch: member.launch.id });
  const own = { ...home, env: { ...home.env, ...seed, CLAUDE_PID: pid?.toString() } };
  const output = await frontEnds.answerHook(own, event, payload, signal, `${invitation.id}.${id}`);
  if (event === 'end' && payload.reason !== 'clear' && !invitation.forLaunch)
    await depart(home, member, payload);
  return { output, more: output !== '' && isRinging(mailbox.bell) };
}

/** Rooms did not start an invited member, so each new process that reports counts as its launch. */
async function arrive(home: Home, { room, member: name, role }: Invitation, pid?: number) {
  const known = readMember(home, room, name);
  if (known && known.target !== INVITED) return undefined;
  if (known?.launch && known.conversation?.pid === pid) return known;
  const member: Member = {
    ...(known ?? newMember(home, { room, name }, role)),
    target: INVITED,
    intent: 'run',
    leaving: undefined,
    launch: { id: randomUUID(), at: Date.now(), hasPrompt: false },
  };
  await saveMember(home, member);
  return member;
}

/** Its pid goes too, since here that number would be some other process's. */
async function depart(home: Home, member: Member, payload: Record<string, unknown>) {
  await updateMember(home, member, ({ conversation }) =>
    conversation && conversation.id === payload.session_id
      ? { intent: 'ended', launch: undefined, conversation: { ...conversation, pid: undefined } }
      : {},
  );
}
