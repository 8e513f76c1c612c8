import { tell } from '../../../src/actions/rooms/tell.ts';
import { refuse } from '../../../src/base/errors.ts';
import type { MESSAGE_KINDS } from '../../../src/messages/message.ts';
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
    return { json: told, text: `#${told.id}: saved for ${told.to}` };
  },
});
