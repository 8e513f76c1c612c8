// Conversations that rooms did not start can be members too.
import * as z from 'zod/mini';
import { releasePane } from '../../../tmux/panes.ts';
import { refuse } from '../../base/errors.ts';
import type { Context } from '../../change/context.ts';
import { adoptConversation, locate } from '../../launch/adopt.ts';
import { Mailbox } from '../../messages/mailbox.ts';
import type { Home } from '../../record/home.ts';
import { loadRoom, requireRoom, roomExists } from '../../room/load.ts';
import { hasHooks, leaveNotice, memberBoundTo, unbind } from '../../sessions/conversation.ts';
import { seedFrom } from '../../sessions/environment.ts';
import { machineOf } from '../../sessions/machine.ts';
import { forgetMember, seededMember } from '../../sessions/member.ts';
import { newMember, withLaunchLock } from '../../sessions/new-member.ts';
import { noHooks, type Observation } from '../../sessions/observe.ts';
import { withTmux } from '../../sessions/pane.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';

type Adoption = { room: string; conversation: string; previous?: string; warning?: string };

export const adoptLead = defineAction({
  verb: 'lead',
  summary: "Make this conversation the room's lead.",
  input: z.object({ room: roomName, conversation: z.optional(z.string()) }),
  async run(context, { room, conversation: named }): Promise<Adoption> {
    const { home, actor } = context;
    const conversation =
      named ??
      ('conversation' in actor ? actor.conversation : undefined) ??
      refuse(`This is no agent's conversation. Run it inside one, or use \`rooms chat ${room}\`.`);
    await requireRoom(home, room);
    const lead = newMember(home, { room, name: 'lead' }, 'lead');
    const whereabouts = await locate(home, lead, conversation);
    return withLaunchLock(home, lead, async (observation) => {
      const last = observation.member.conversation?.id;
      const isLed = observation.session.state !== 'not_open';
      const isSame = last === conversation;
      // A mistyped id must not depose a lead that is at work.
      if (named && isLed && !isSame && !whereabouts.pid) {
        refuse(`No conversation ${named} is open, so ${room} keeps its lead. Check --session.`);
      }
      await releaseFromOtherPost(context, room, conversation);
      if (!isSame || !isLed) {
        await handOver(home, observation);
        await adoptConversation(context, lead, conversation, whereabouts);
      }
      const warning = hasHooks(home, conversation)
        ? undefined
        : `Messages cannot reach this lead: ${noHooks(whereabouts?.backend ?? lead.backend)}.`;
      return { room, conversation, previous: isSame ? undefined : last, warning };
    });
  },
});

/** A conversation is one member at a time. Only a guest or a closed room's lead may switch. */
async function releaseFromOtherPost({ home, actor }: Context, room: string, conversation: string) {
  const post = memberBoundTo(home, conversation);
  const staff = [post, seededMember(home, seedFrom(home.env)), 'role' in actor ? actor : undefined];
  if (staff.some((each) => each?.role === 'worker' || each?.role === 'seat')) {
    refuse(
      'A worker or a seat cannot take the lead. Ask the owner with `rooms tell`.',
      'forbidden',
    );
  }
  if (!post || (post.room === room && post.role === 'lead')) return;
  const isOpen =
    (await roomExists(home, post.room)) && !(await loadRoom(home, post.room)).brief.closed;
  if (post.role === 'lead' && (isOpen || post.launch)) {
    refuse(
      `This conversation leads ${post.room}. Give ${room} its own lead: \`rooms spawn ${room} --lead\`.`,
    );
  }
  await forgetMember(home, post);
  await new Mailbox(home, post.room, post.name).close();
}

async function handOver(home: Home, { member, session, pane }: Observation): Promise<void> {
  const { room, conversation, launch } = member;
  if (launch?.oneShot && session.state !== 'not_open') {
    refuse(`A lead is taking one turn in ${room} right now. Try again when it has finished.`);
  }
  if (pane && !pane.dead) {
    const name = `${pane.session}-former-${launch?.id.slice(0, 4)}`;
    await withTmux(() => releasePane(machineOf(home, member), pane, name));
  }
  if (!conversation) return;
  unbind(home, conversation.id);
  if (session.state === 'not_open') return;
  leaveNotice(
    home,
    conversation.id,
    `[rooms] Another conversation now leads ${room}, and you no longer do. Hand over: send what ` +
      `is not yet in the record with \`rooms tell ${room} "<notes>"\`, then change nothing more there.`,
  );
}
