import { printable, shorten } from '../../../src/base/text.ts';
import { clock } from '../../../src/base/time.ts';
import { type Said, tail } from '../../../src/sessions/tail.ts';
import { defineCommand } from '../../cli/command.ts';
import { bold, cyan, dim } from '../../cli/style.ts';
import { numberFrom } from './present.ts';

function describe({ at, member, kind, text }: Said): string {
  const body = {
    text: () => printable(text).trim().replaceAll('\n', '\n       '),
    prompt: () => cyan(`> ${shorten(text, 300)}`),
    tool: () => dim(`→ ${shorten(text, 160)}`),
  };
  return `${dim(`${clock(new Date(at))}Z`)} ${bold(member)} ${body[kind]()}`;
}

export default defineCommand({
  summary: 'Follow what the agents say and which tools they call',
  args: ['room', 'member?'],
  flags: {
    lines: { short: 'n', value: 'count', help: 'how many earlier entries to show (default 20)' },
    'no-follow': { help: 'print those and exit' },
  },
  details: 'With --json, each entry is one line: {at, member, kind, text}.',
  examples: ['rooms tail export', 'rooms tail export T02 -n 100 --no-follow'],
  async run({ home }, { room, member }, flags) {
    const backlog = numberFrom('-n', flags.lines) ?? 20;
    for await (const said of tail(home, { room, member, backlog, follow: !flags['no-follow'] })) {
      const line = flags.json ? JSON.stringify({ ...said, at: new Date(said.at) }) : describe(said);
      process.stdout.write(`${line}\n`);
    }
    return undefined;
  },
});
