import { invite, invitees, revokeInvitation } from '../../../src/actions/machines/invite.ts';
import { refuse } from '../../../src/base/errors.ts';
import { quote } from '../../../tmux/script.ts';
import { defineCommand } from '../../cli/command.ts';
import { columns } from '../../cli/style.ts';

export default defineCommand({
  summary: 'Let a member take part from another machine',
  details:
    'It prints a token, once. Inviting a name again replaces its token. With no name, it lists ' +
    'who holds one.',
  args: ['room', 'name?'],
  flags: { revoke: { help: "end that member's token" } },
  examples: ['rooms invite export laptop', 'rooms invite export laptop --revoke'],
  async run(context, { room, name }, { revoke, json }) {
    if (name === undefined) {
      if (revoke) refuse(`Name the member: rooms invite ${room} <name> --revoke.`, 'usage');
      const held = await invitees(context, { room });
      const rows = held.map(({ member, role, issued }) => [member, role, issued.slice(0, 10)]);
      return { json: held, text: columns(rows) || `Nobody holds a token for ${room}.` };
    }
    if (revoke) {
      await revokeInvitation(context, { room, name });
      return { json: { revoked: name }, text: `${name}: token revoked` };
    }
    const { token, remote } = await invite(context, { room, name });
    if (!json) {
      context.progress(
        `On the other machine, set ROOMS_REMOTE=${quote(remote)} and ROOMS_TOKEN to:`,
      );
    }
    return { json: { token }, text: token };
  },
});
