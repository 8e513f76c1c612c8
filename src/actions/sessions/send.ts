import * as z from 'zod/mini';
import { adapterOf } from '../../agents/registry.ts';
import { explain, refuse } from '../../base/errors.ts';
import { printable } from '../../base/text.ts';
import { isAgent, memberIn, senderName } from '../../change/actor.ts';
import { changeRoom } from '../../change/change.ts';
import type { Context } from '../../change/context.ts';
import { DEFAULT_WAIT_SECONDS } from '../../launch/stop.ts';
import type { Session } from '../../room/activity.ts';
import { looksLikeAnswer } from '../../sessions/chat-answer.ts';
import { writeTurn } from '../../sessions/conversation.ts';
import { memberOrVacancy, paneOf, watchUntil } from '../../sessions/lookup.ts';
import { labelOf, type Member } from '../../sessions/member.ts';
import type { Observation } from '../../sessions/observe.ts';
import { submitLine } from '../../sessions/pane.ts';
import { defineAction } from '../action.ts';
import { flag, text } from '../inputs.ts';
import { memberAddress, seconds } from '../member-inputs.ts';
import { isSettled } from './state.ts';
import { screenOf } from './view.ts';

/** `screen` is there when the session needs a person. */
export type Sent = Session & { sent: boolean; screen?: string };

/** A shell command or a slash command, which runs with no model and no permission check. */
const COMMAND = /^\s*[!/]/;

const needsPerson = ({ session }: Observation) =>
  session.state === 'waiting' || session.needsPerson === true;

export const send = defineAction({
  verb: 'send',
  summary: "Type a line into a member's session, and wait for the turn to end.",
  input: z.object({ ...memberAddress, text, noWait: flag, waitSeconds: seconds, force: flag }),
  async run(
    context,
    { noWait, waitSeconds = DEFAULT_WAIT_SECONDS, force, ...input },
  ): Promise<Sent> {
    const { home } = context;
    const member = await memberOrVacancy(home, input);
    const line = printable(input.text);
    requireSendable(context, member, line, force);
    const deadline = Date.now() + waitSeconds * 1000;
    const until = (test: (it: Observation) => boolean) =>
      watchUntil(home, member, test, deadline - Date.now());
    const report = async (it: Observation, sent: boolean): Promise<Sent> => {
      const screen = needsPerson(it) && it.pane ? await screenOf(home, it) : undefined;
      return { ...it.session, sent, screen };
    };

    const before = await until((it) => it.session.state !== 'starting' || needsPerson(it));
    const isAbsent = ['not_open', 'unknown'].includes(before.session.state);
    const isInDialog = needsPerson(before) || before.session.state === 'starting';
    if (isAbsent || (isInDialog && !force)) return report(before, false);
    await type(context, before, line);
    return report(await until((it) => noWait === true || isSettled(home, it)), true);
  },
});

function requireSendable({ actor }: Context, member: Member, line: string, force?: boolean): void {
  const { room } = member;
  if (line.trim() === '') refuse('There is nothing to type. Give some text.', 'usage');
  if (member.role === 'lead' && looksLikeAnswer(line)) {
    refuse(`That would pass for an answer typed to the lead. Use \`rooms answer ${room}\`.`);
  }
  if (memberIn(actor, room) === member.name) refuse('That is your own session. Name another.');
  if (!isAgent(actor)) return;
  if (force) refuse('Only the owner may type into a dialog. Tell them what it asks.', 'forbidden');
  if (COMMAND.test(line)) {
    refuse('An agent cannot type a line that starts with ! or /. Say it in words.', 'forbidden');
  }
}

async function type(context: Context, observation: Observation, line: string): Promise<void> {
  const { home, actor } = context;
  const { member, session } = observation;
  const { room, name, conversation } = member;
  const pane = paneOf(observation);
  if (member.launch?.oneShot)
    refuse(`The lead takes no typing in this turn. Use \`rooms tell ${room}\`.`);
  const isPrompt = adapterOf(home.config(), member.backend).hasHooks && !COMMAND.test(line);
  // Whatever is typed reaches the model as its user's words, so an agent's are signed.
  const signature =
    isPrompt && isAgent(actor) ? `[typed by ${senderName(actor, room)}, not the owner] ` : '';
  const startsTurn =
    isPrompt && conversation && (session.state === 'idle' || session.state === 'limited');
  if (startsTurn) writeTurn(home, conversation.id, 'prompted');
  try {
    await submitLine(home, member, pane, signature + line, { stash: !needsPerson(observation) });
  } catch (error) {
    if (startsTurn) writeTurn(home, conversation.id, 'idle');
    if (!isPrompt) throw error;
    await changeRoom(context, room, (change) =>
      change.announce({ to: name, kind: 'status', text: line }),
    );
    const saved = `Do not send it again: it is saved as a message, which ${labelOf(member)} will get.`;
    refuse(`Not typed: ${explain(error)} ${saved}`);
  }
}
