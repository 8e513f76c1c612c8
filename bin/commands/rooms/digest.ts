import { refuse } from '../../../src/base/errors.ts';
import { oneLine } from '../../../src/base/text.ts';
import { DAY, HOUR, parseDuration, parseTime, span } from '../../../src/base/time.ts';
import { requireRoom, roomNames } from '../../../src/room/load.ts';
import { digestOf, lastLooked, markLooked, type RoomDigest } from '../../../src/snapshot/digest.ts';
import { defineCommand } from '../../cli/command.ts';
import { bold, dim } from '../../cli/style.ts';

export default defineCommand({
  summary: 'What was finished, decided, defaulted and spent since you last looked',
  args: ['room?'],
  flags: { since: { value: 'time', help: 'how far back instead: 8h, 2d, or a time' } },
  examples: ['rooms digest', 'rooms digest export --since 8h'],
  async run({ home, actor }, { room }, flags) {
    if (room) await requireRoom(home, room);
    const names = room ? [room] : await roomNames(home);
    const now = new Date();
    const since = flags.since
      ? timeAgo(flags.since, now)
      : (lastLooked(home) ?? new Date(now.getTime() - DAY));
    const digests = digestOf(
      home,
      names.map((name) => ({ name })),
      since,
    );
    if (actor.kind === 'owner' && !room && !flags.since) markLooked(home, now);

    const period = `the last ${span(now.getTime() - since.getTime())}`;
    const text =
      digests.length > 0
        ? [dim(`In ${period}`), ...digests.map(describe)].join('\n\n')
        : `Nothing was finished or decided in ${period}.`;
    return { json: { since: since.toISOString(), rooms: digests }, text };
  },
});

function timeAgo(typed: string, now: Date): Date {
  const length = parseDuration(typed, HOUR);
  const time =
    length === undefined ? parseTime(typed) : new Date(Math.max(0, now.getTime() - length));
  return time ?? refuse(`--since "${typed}" is no time. Write it like 8h or 2d.`, 'usage');
}

function describe(digest: RoomDigest): string {
  const { room, finished, decided, defaulted, other, unread, spent_usd } = digest;
  const spent = spent_usd > 0 ? dim(`  about $${spent_usd.toFixed(2)}`) : '';
  const entries = [...finished, ...decided, ...defaulted, ...other, ...unread].sort((a, b) =>
    a.at.localeCompare(b.at),
  );
  const lines = entries.map(({ at, text }) => `  ${dim(`${at.slice(11, 16)}Z`)} ${oneLine(text)}`);
  return [bold(room) + spent, ...lines].join('\n');
}
