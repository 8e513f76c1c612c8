import { statusLine } from '../../../src/actions/sessions/status-line.ts';
import { parseStatusInput, usageIn } from '../../../src/agents/claude/status-line.ts';
import { findOwnRoom } from '../../../src/project/own-room.ts';
import { defineCommand } from '../../cli/command.ts';
import { readStdin } from '../../cli/terminal.ts';

const INPUT_LIMIT = 1024 * 1024;

export default defineCommand({
  summary: 'Print a room in one line, for a status bar',
  args: ['room?'],
  details:
    "It takes Claude Code's status-line JSON on standard input, and prints nothing outside a room.",
  examples: ['rooms statusline export < /dev/null'],
  standalone: true,
  async run(context, { room }) {
    const input = parseStatusInput(process.stdin.isTTY ? '' : await readStdin(INPUT_LIMIT));
    const known = await statusLine(context, { room, usage: usageIn(input) });
    const nearby = known.line
      ? undefined
      : await findOwnRoom({ ...context, cwd: input.cwd ?? context.cwd });
    const { line } = nearby ? await statusLine(context, { room: nearby }) : known;
    return { text: line, json: { line } };
  },
});
