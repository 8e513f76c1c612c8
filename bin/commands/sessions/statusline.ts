import { statusLine } from '../../../src/actions/sessions/status-line.ts';
import { DEFAULT_PROGRAM } from '../../../src/agents/registry.ts';
import { findOwnRoom } from '../../../src/project/own-room.ts';
import { defineCommand } from '../../cli/command.ts';
import { readStdin } from '../../cli/terminal.ts';

const INPUT_LIMIT = 1024 * 1024;

export default defineCommand({
  summary: 'Print a room in one line, for a status bar',
  args: ['room?'],
  details: `It takes ${DEFAULT_PROGRAM.label}'s status-line JSON on standard input, and prints nothing outside a room.`,
  examples: ['rooms statusline export < /dev/null'],
  standalone: true,
  async run(context, { room }) {
    const json = process.stdin.isTTY ? '' : await readStdin(INPUT_LIMIT);
    const { usage, cwd = context.cwd } =
      (await DEFAULT_PROGRAM.hooks()).statusLine?.read(json) ?? {};
    const known = await statusLine(context, { room, usage });
    const nearby = known.line ? undefined : await findOwnRoom({ ...context, cwd });
    const { line } = nearby ? await statusLine(context, { room: nearby }) : known;
    return { text: line, json: { line } };
  },
});
