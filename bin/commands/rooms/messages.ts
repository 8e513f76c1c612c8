import { basename, dirname } from 'node:path';
import { readMessages } from '../../../src/actions/rooms/messages.ts';
import { refuse } from '../../../src/base/errors.ts';
import { printable } from '../../../src/base/text.ts';
import { watchTree } from '../../../src/base/watch-tree.ts';
import { logPath, messagesAfter } from '../../../src/messages/log.ts';
import type { Message } from '../../../src/messages/message.ts';
import type { Home } from '../../../src/record/home.ts';
import { defineCommand } from '../../cli/command.ts';
import { bold, dim } from '../../cli/style.ts';

export default defineCommand({
  summary: "Print a room's log",
  details: 'Reading it moves no cursor. With --follow, JSON is one message a line.',
  args: ['room'],
  flags: {
    follow: { short: 'f', help: 'keep printing new messages' },
    after: { value: 'message', help: 'only those after this number' },
  },
  examples: ['rooms messages export --follow'],
  async run(context, { room }, { follow, after, json }) {
    const start = messageId('after', after) ?? 0;
    const { messages } = await readMessages(context, { room, after: start, unpaged: true });
    if (follow) {
      return followLog(
        context.home,
        room,
        start,
        json ? (it) => JSON.stringify(it) : describeMessage,
      );
    }
    return {
      json: messages,
      text: () => messages.map(describeMessage).join('\n') || 'No messages.',
    };
  },
});

export function messageId(flag: string, typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^#?\d{1,15}$/.test(typed)) return Number(typed.replace('#', ''));
  return refuse(`--${flag} takes a message's number, such as 12.`, 'usage');
}

export function describeMessage({ id, at, from, to, kind, text, re }: Message): string {
  const reply = re === undefined ? '' : `, re #${re}`;
  const when = printable(at.slice(0, 16).replace('T', ' '));
  const who = bold(printable(`${from} → ${to}`));
  const heading = `${dim(`#${id} ${when}Z`)} ${who} ${dim(printable(kind + reply))}`;
  return `${heading}\n${printable(text).replace(/^/gm, '    ')}`;
}

function followLog(home: Home, room: string, start: number, format: (message: Message) => string) {
  const log = logPath(home, room);
  let last = start;
  const printNew = () => {
    for (const message of messagesAfter(home, room, last)) {
      process.stdout.write(`${format(message)}\n`);
      last = message.id;
    }
  };
  // The watcher keeps the process alive until it is interrupted.
  watchTree(
    dirname(log),
    () => false,
    (path) => (path === '' || path === basename(log)) && printNew(),
  );
  printNew();
  return undefined;
}
