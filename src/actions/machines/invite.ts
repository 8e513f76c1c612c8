import * as z from 'zod/mini';
import { refuse, refuseOn } from '../../base/errors.ts';
import { didYouMean } from '../../base/text.ts';
import { requestSweep } from '../../change/sweep-request.ts';
import { Mailbox } from '../../messages/mailbox.ts';
import {
  invitationOf,
  issueInvitation,
  listInvitations,
  revoke,
} from '../../remote/invitations.ts';
import { addressOf, brokerInConfig } from '../../remote/transports/broker.ts';
import { closedObjection } from '../../room/item-rules.ts';
import { loadRoom, requireRoom } from '../../room/load.ts';
import { memberNameObjection } from '../../room/member-name.ts';
import { forgetMember, readMember, saveMember } from '../../sessions/member.ts';
import { newMember } from '../../sessions/new-member.ts';
import { INVITED } from '../../sessions/targets.ts';
import { defineAction } from '../action.ts';
import { roomName } from '../inputs.ts';
import { memberName } from '../member-inputs.ts';

const invitee = z.object({ room: roomName, name: memberName });

export const invite = defineAction({
  verb: 'invite',
  summary: 'Give a token with which one member takes part from another machine',
  input: invitee,
  async run(context, { room, name }): Promise<{ token: string; remote: string }> {
    const { home } = context;
    refuseOn(memberNameObjection(name) ?? closedObjection(await loadRoom(home, room)));
    const { transport } = home.config();
    if (!transport) refuse(`There is no broker. Add a "transport" to ${home.configFile}.`);
    const remote = addressOf(brokerInConfig(home, transport), { hide: true });
    const known = readMember(home, room, name);
    if (known && known.target !== INVITED)
      refuse(`${room} has a member "${name}". Pick another name.`);

    if (!known)
      await saveMember(home, { ...newMember(home, { room, name }, 'guest'), target: INVITED });
    const token = await issueInvitation(home, { room, member: name, role: 'guest' });
    await new Mailbox(home, room, name).open();
    requestSweep(context);
    return { token, remote };
  },
});

export const revokeInvitation = defineAction({
  verb: 'invite',
  summary: "End a remote member's token",
  input: invitee,
  async run(context, { room, name }): Promise<void> {
    const { home } = context;
    const invitation = invitationOf(home, room, name);
    if (!invitation) {
      const names = listInvitations(home, room).map(({ member }) => member);
      const hint = didYouMean(name, names) || ` \`rooms invite ${room}\` lists who has.`;
      refuse(`"${name}" has no token for ${room}.${hint}`, 'not_found');
    }
    revoke(home, invitation);
    if (!invitation.forLaunch) {
      await forgetMember(home, { room, name });
      await new Mailbox(home, room, name).close();
    }
    requestSweep(context);
  },
});

export const invitees = defineAction({
  verb: 'invite',
  summary: 'List who holds a token for a room',
  input: z.object({ room: roomName }),
  async run({ home }, { room }) {
    await requireRoom(home, room);
    return listInvitations(home, room).map(({ member, role, issued }) => ({
      member,
      role,
      issued,
    }));
  },
});
