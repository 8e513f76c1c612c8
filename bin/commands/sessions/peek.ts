import { peek } from '../../../src/actions/sessions/view.ts';
import { printable } from '../../../src/base/text.ts';
import { defineCommand } from '../../cli/command.ts';
import { numberFrom } from './present.ts';

export default defineCommand({
  summary: "Print a member's screen",
  args: ['room', 'member'],
  flags: {
    lines: { short: 'n', value: 'count', help: 'only the last lines, scrollback included' },
  },
  examples: ['rooms peek export T02 -n 40'],
  async run(context, { room, member }, { lines }) {
    const screen = printable(await peek(context, { room, member, lines: numberFrom('-n', lines) }));
    return { text: screen, json: { room, member, screen } };
  },
});
