import { listRooms, roomStatus } from '../../../src/actions/rooms/status.ts';
import { oneLine } from '../../../src/base/text.ts';
import { describeQuota } from '../../../src/room/quota.ts';
import { noticesFor } from '../../../src/snapshot/notices.ts';
import { statusLine, summaryOf } from '../../../src/snapshot/summary.ts';
import { asIfLeadYielded } from '../../../src/snapshot/yielded.ts';
import { defineCommand } from '../../cli/command.ts';
import { yellow } from '../../cli/style.ts';
import { describeRoom, NO_ROOMS } from './status-text.ts';

export default defineCommand({
  summary: 'How each open room is doing, and why',
  args: ['room...'],
  flags: {
    brief: { help: 'one line a room' },
    yield: { help: 'judge as if the lead stopped now; exit 1 if that leaves a room stuck' },
    all: { help: 'closed and archived rooms too, and lists in full' },
  },
  examples: ['rooms status', 'rooms status . --yield'],
  async run(context, { room: typed }, flags) {
    const { home, actor } = context;
    const names = typed.length === 0 && flags.yield && 'room' in actor ? [actor.room] : typed;
    const views =
      names.length > 0
        ? await Promise.all(names.map((room) => roomStatus(context, { room })))
        : await listRooms(context, { all: flags.all });
    const shown = flags.yield ? views.map(asIfLeadYielded) : views;
    const notices = noticesFor(home, views);
    const exitCode = flags.yield && shown.some(({ status }) => status === 'stuck') ? 1 : 0;
    if (flags.json) {
      const json = shown
        .map((view) => summaryOf(view))
        .map((summary) => ({ ...summary, warnings: [...summary.warnings, ...notices] }));
      return { json, exitCode };
    }

    const longest = flags.all ? Number.POSITIVE_INFINITY : 12;
    const texts = shown.map((view) =>
      flags.brief ? statusLine(view) : describeRoom(view, longest),
    );
    const body = texts.join(flags.brief ? '\n' : '\n\n') || NO_ROOMS;
    const quota = describeQuota(shown[0]?.activity.quota, context.now());
    const text = [
      body,
      ...(quota && !flags.brief ? [quota] : []),
      ...notices.map((notice) => yellow(`! ${oneLine(notice)}`)),
    ].join('\n\n');
    return { text, exitCode };
  },
});
