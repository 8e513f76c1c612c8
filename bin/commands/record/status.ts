import { oneLine } from '../../../src/base/text.ts';
import { afterLeadYields, statusOf } from '../../../src/room/status.ts';
import { readSnapshot } from '../../../src/snapshot/snapshot.ts';
import { statusLine, summaryOf } from '../../../src/snapshot/summary.ts';
import { defineCommand } from '../../cli/command.ts';
import { yellow } from '../../cli/style.ts';
import { describeRoom, NO_ROOMS } from './status-text.ts';

export default defineCommand({
  summary: 'How each open room is doing, and why',
  args: ['room...'],
  flags: {
    brief: { help: 'one line a room' },
    yield: { help: 'judge as if the lead stopped now; exit 1 if that leaves a room stuck' },
    all: { help: 'closed rooms too, and lists in full' },
  },
  examples: ['rooms status', 'rooms status . --yield'],
  async run({ home, actor }, { room: typed }, flags) {
    const own = flags.yield && 'room' in actor ? [actor.room] : undefined;
    const names = typed.length > 0 ? typed : own;
    const { rooms, notices } = await readSnapshot(home, names);
    const views = rooms
      .filter(({ status }) => names || flags.all || status !== 'done')
      .map((view) =>
        flags.yield ? { ...view, remedy: undefined, ...statusOf(afterLeadYields(view)) } : view,
      );

    const text = () => {
      const longest = flags.all ? Number.POSITIVE_INFINITY : 12;
      const body = flags.brief
        ? views.map(statusLine).join('\n')
        : views.map((view) => describeRoom(view, longest)).join('\n\n');
      return [body || NO_ROOMS, ...notices.map((notice) => yellow(`! ${oneLine(notice)}`))].join(
        '\n\n',
      );
    };
    const summaries = () =>
      views.map(summaryOf).map((it) => ({ ...it, warnings: [...it.warnings, ...notices] }));
    const isStuck = flags.yield && views.some(({ status }) => status === 'stuck');
    return { text, json: flags.json ? summaries() : undefined, exitCode: isStuck ? 1 : 0 };
  },
});
