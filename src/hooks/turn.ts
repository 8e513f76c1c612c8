// The hooks of a turn: its tools finish, or it ends, is interrupted or fails.

import type { Told, ToolStep, TurnEnd } from '../agents/common/hooks.ts';
import { shorten } from '../base/text.ts';
import { changeRoom } from '../change/change.ts';
import type { Context } from '../change/context.ts';
import { requestSweep } from '../change/sweep-request.ts';
import { markTurnEnd } from '../items/turn-end.ts';
import type { FailureKind } from '../room/activity.ts';
import { loadRoom } from '../room/load.ts';
import { isActive, itemIn } from '../room/room.ts';
import { seatReplied } from '../seats/replies.ts';
import { INTERRUPTED, setFlag, takeNotice, writeTurn } from '../sessions/conversation.ts';
import { labelOf, recordEvent } from '../sessions/member.ts';
import { promptsOf, removePrompt } from '../sessions/prompts.ts';
import { describeFailure } from '../sessions/state.ts';
import {
  type Caller,
  callerOf,
  deliver,
  HOOK_TEXT_LENGTH,
  type HookCaller,
  turnWentOn,
} from './caller.ts';
import { replyToOwner } from './owner-replies.ts';

/** A program may ignore a hook that extends a turn too often in a row, so the bell takes over. */
const MOST_EXTENSIONS = 6;

/** Hands over new messages between two model calls. */
export async function toolsFinished(context: Context, input: HookCaller & ToolStep): Promise<Told> {
  const { home } = context;
  const member = callerOf(home, input);
  const isSilent = input.inSubagent || input.takesNoText;
  if (!member) return isSilent ? {} : { text: takeNotice(home, input.conversation) };
  for (const prompt of promptsOf(home, member)) {
    if (input.calls.includes(prompt.call)) removePrompt(home, prompt);
  }
  if (input.inSubagent) return {};
  writeTurn(home, input.conversation, 'busy');
  await turnWentOn(home, member);
  await markTurnEnd(home, member);
  return isSilent ? {} : { text: await deliver(context, member) };
}

/** Lets a turn end, or gives the reason that it has to go on. */
export async function turnEnded(context: Context, input: HookCaller & TurnEnd): Promise<Told> {
  const { home } = context;
  const member = callerOf(home, input);
  const text = member
    ? await reasonToGoOn(context, member, input)
    : takeNotice(home, input.conversation);
  writeTurn(home, input.conversation, text ? 'busy' : 'idle');
  if (member) {
    await recordEvent(home, member, { type: text ? 'turnExtended' : 'turnEnded' });
    await markTurnEnd(home, member);
    if (member.leaving) requestSweep(context);
  }
  return { text: text?.slice(-HOOK_TEXT_LENGTH) };
}

async function reasonToGoOn(
  context: Context,
  member: Caller,
  ending: TurnEnd,
): Promise<string | undefined> {
  const { home } = context;
  for (const prompt of promptsOf(home, member)) if (!prompt.isAside) removePrompt(home, prompt);
  await turnWentOn(home, member);
  await replyToOwner(context, member, ending.lastReply);
  if (member.role === 'seat') {
    // It replies to what it has heard before it is handed more.
    const redGate = member.leaving ? undefined : await runGate(context, member);
    if (!redGate) await seatReplied(context, member, ending.lastReply);
    return redGate ?? moreMail(context, member, ending);
  }
  if (member.leaving) return undefined;
  const mail = await moreMail(context, member, ending);
  if (mail || member.role !== 'worker') return mail;
  // What it runs in the background will wake it, so its work is not over.
  if (ending.hasBackgroundWork && (await isStillAtWork(context, member))) return undefined;
  return (await runGate(context, member)) ?? remind(context, member, ending);
}

async function moreMail(
  context: Context,
  member: Caller,
  { mostText }: TurnEnd,
): Promise<string | undefined> {
  return (member.continued ?? 0) < MOST_EXTENSIONS
    ? deliver(context, member, '', mostText)
    : undefined;
}

async function runGate(context: Context, { room, name }: Caller): Promise<string | undefined> {
  const { gateAtTurnEnd } = await import('../merging/turn-end-gate.ts');
  return gateAtTurnEnd(context, { room, member: name });
}

async function isStillAtWork({ home }: Context, member: Caller): Promise<boolean> {
  const room = await loadRoom(home, member.room);
  const item = itemIn(room, labelOf(member));
  return isActive(room) && item?.state === 'doing' && !item.isChat;
}

/** A worker that stops without reporting is reminded once. The second time, the lead is told. */
async function remind(
  context: Context,
  member: Caller,
  { lastReply }: TurnEnd,
): Promise<string | undefined> {
  const { home } = context;
  const id = labelOf(member);
  if (!(await isStillAtWork(context, member))) return undefined;
  if (!member.unreported) {
    await recordEvent(home, member, { type: 'remindedToReport' });
    return (
      `[rooms] ${id} is still in progress, and nobody reads this terminal. Carry on, or report ` +
      `with \`rooms done . ${id} …\`, or say what stops you with \`rooms need . ${id} "…"\`.`
    );
  }
  if (member.unreported === 'reminded') {
    await recordEvent(home, member, { type: 'fellSilent' });
    const said = lastReply ? ` Its last words: "${shorten(lastReply, 600)}"` : '';
    const text = `${id}'s worker stopped twice without \`done\` or \`need\`.${said}`;
    await changeRoom(context, member.room, (change) =>
      change.announce({
        from: 'rooms',
        to: 'lead',
        kind: 'warning',
        text,
        about: id,
        event: 'silent',
      }),
    );
  }
  return undefined;
}

export async function turnInterrupted(
  context: Context,
  { conversation }: HookCaller,
): Promise<Told> {
  writeTurn(context.home, conversation, 'idle', { cause: INTERRUPTED });
  requestSweep(context);
  return {};
}

export async function turnFailed(
  context: Context,
  input: HookCaller & { kind: FailureKind; code?: string },
): Promise<Told> {
  const { home } = context;
  const member = callerOf(home, input);
  if (!member) return {};
  const cause = shorten(describeFailure(input.kind, input.code), 200);
  writeTurn(home, input.conversation, 'failed', { cause, failure: input.kind });
  setFlag(home, input.conversation, 'attend', true);
  await recordEvent(home, member, { type: 'turnFailed', at: Date.now(), cause });
  if (input.kind === 'model' && !member.limit && !member.launch?.oneShot) {
    const label = labelOf(member);
    const text = `${label} has stopped on ${cause}: \`rooms restart ${member.room} ${label}\`.`;
    await changeRoom(context, member.room, (change) =>
      change.announce({ from: 'rooms', to: 'owner', kind: 'warning', text }),
    );
  }
  requestSweep(context);
  return {};
}
