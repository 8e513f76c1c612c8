import { tell } from '../../../src/actions/rooms/tell.ts';
import { refuse } from '../../../src/base/errors.ts';
import type { Context } from '../../../src/change/context.ts';
import type { MESSAGE_KINDS } from '../../../src/messages/message.ts';
import { loadRoom } from '../../../src/room/load.ts';
import { readMember } from '../../../src/sessions/member.ts';
import { observeOne } from '../../../src/sessions/observe.ts';
import { whyUnheard } from '../../../src/sessions/unheard.ts';
import { defineCommand } from '../../cli/command.ts';
import { messageId } from './messages.ts';

export default defineCommand({
  summary: 'Message the lead, a worker, or everyone',
  details:
    'Nothing is typed into a pane. The message waits in the log until its addressee hears it.',
  args: ['room', 'text'],
  flags: {
    item: { value: 'id', help: "to that item's worker" },
    to: { value: 'member', help: 'to a member, the owner, or all' },
    kind: { value: 'kind', help: 'decision, warning, question, answer or status' },
    re: { value: 'message', help: 'the number of the message that this answers' },
  },
  examples: [
    'rooms tell export "Skip the docs for now"',
    'rooms tell export "Use cents" --item T02',
  ],
  async run(context, args, { item, to, kind, re }) {
    if (item && to) refuse('Give --item or --to, not both.', 'usage');
    const told = await tell(context, {
      ...args,
      to: item ?? to,
      kind: kind as (typeof MESSAGE_KINDS)[number] | undefined,
      re: messageId('re', re),
    });
    const unheard = await noteForOwner(context, args.room, told.to);
    return {
      json: told,
      text: `#${told.id}: saved for ${told.to}${unheard ? `; ${unheard}` : ''}`,
    };
  },
});

/** Why the message will wait, or never be read. */
async function noteForOwner({ home, actor }: Context, room: string, to: string) {
  if (actor.kind !== 'owner' || to === 'all' || to === 'owner') return undefined;
  const why = whyUnheard(home, await loadRoom(home, room), to);
  const member = why && readMember(home, room, to);
  const isRunning = member && (await observeOne(home, member)).session.state !== 'not_open';
  return isRunning ? undefined : why;
}
