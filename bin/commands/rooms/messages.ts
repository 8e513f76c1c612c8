import { basename, dirname } from 'node:path';
import { markRead, readMessages } from '../../../src/actions/rooms/messages.ts';
import { refuse } from '../../../src/base/errors.ts';
import { printable } from '../../../src/base/text.ts';
import { watchTree } from '../../../src/base/watch-tree.ts';
import { logPath, messagesAfter } from '../../../src/messages/log.ts';
import { kindLabel, type Message } from '../../../src/messages/message.ts';
import { unreadByOwner } from '../../../src/messages/unread.ts';
import type { Home } from '../../../src/record/home.ts';
import { defineCommand } from '../../cli/command.ts';
import { bold, dim, yellow } from '../../cli/style.ts';

export default defineCommand({
  summary: "Print a room's log",
  details:
    "It marks what it shows you as read, except under --json, and moves no member's cursor. " +
    'With --follow, JSON is one message a line.',
  args: ['room'],
  flags: {
    follow: { short: 'f', help: 'keep printing new messages' },
    unread: { help: 'only the messages to you that you have not read' },
    after: { value: 'message', help: 'only those after this number' },
  },
  examples: ['rooms messages export --unread', 'rooms messages export --follow'],
  async run(context, { room }, { follow, unread, after, json }) {
    if (follow && unread) refuse('Give --follow or --unread, not both.', 'usage');
    const start = messageId('after', after) ?? 0;
    const { messages } = await readMessages(context, { room, after: start, unpaged: true });
    const fresh = new Set(unreadByOwner(context.home, room).map(({ id }) => id));
    const [first = 0] = fresh;
    // With --after, earlier ones may not have been shown.
    if (context.actor.kind === 'owner' && !json && first > start) {
      await markRead(context, { room, upTo: messages.at(-1)?.id ?? 0 });
    }
    if (follow) {
      return followLog(
        context.home,
        room,
        start,
        json ? (it) => JSON.stringify(it) : describeMessage,
      );
    }
    const shown = messages
      .map((message) => ({ ...message, unread: fresh.has(message.id) || undefined }))
      .filter((message) => message.unread || !unread);
    return {
      json: shown,
      text: () => shown.map(describeMessage).join('\n') || `No ${unread ? 'unread ' : ''}messages.`,
    };
  },
});

export function messageId(flag: string, typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^#?\d{1,15}$/.test(typed)) return Number(typed.replace('#', ''));
  return refuse(`--${flag} takes a message's number, such as 12.`, 'usage');
}

export function describeMessage(message: Message & { unread?: boolean }): string {
  const { id, at, from, to, text, re, unread } = message;
  const reply = re === undefined ? '' : `, re #${re}`;
  const when = printable(at.slice(0, 16).replace('T', ' '));
  const who = bold(printable(`${from} → ${to}`));
  const heading = `${dim(`#${id} ${when}Z`)} ${who} ${dim(printable(kindLabel(message) + reply))}`;
  return `${heading}${unread ? yellow(' unread') : ''}\n${printable(text).replace(/^/gm, '    ')}`;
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
