import type { Actor } from '../../../src/change/actor.ts';
import { identifyConversation } from '../../../src/change/identify.ts';
import { labelOf } from '../../../src/sessions/member.ts';
import { defineCommand } from '../../cli/command.ts';

function describe(actor: Actor): string {
  if (!('member' in actor))
    return actor.kind === 'outside' ? 'an agent outside any room' : actor.kind;
  const { room, role, member } = actor;
  return role === 'lead'
    ? `lead of ${room}`
    : `${role} ${labelOf({ role, name: member })} in ${room}`;
}

export default defineCommand({
  summary: 'Say who rooms takes the caller for',
  args: [],
  flags: { session: { value: 'id', help: 'ask about this conversation' } },
  examples: ['rooms whoami'],
  async run(context, _args, { session }) {
    const actor = session ? await identifyConversation(context.home, session) : context.actor;
    return { text: describe(actor), json: actor };
  },
});
