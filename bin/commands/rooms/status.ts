import { oneLine } from '../../../src/base/text.ts';
import { afterLeadYields, type Status, statusOf } from '../../../src/room/status.ts';
import { readNotices } from '../../../src/snapshot/notices.ts';
import { type Reporter, readReports } from '../../../src/snapshot/reports.ts';
import { type RoomSummary, statusLine, summaryOf } from '../../../src/snapshot/summary.ts';
import { defineCommand } from '../../cli/command.ts';
import { hasColour, yellow } from '../../cli/style.ts';
import { describeRoom, NO_ROOMS } from './status-text.ts';

const FORMS = ['json', 'brief', 'yield', 'all'] as const;

type Flags = Partial<Record<(typeof FORMS)[number], boolean>>;
type RoomReport = { status: Status; text?: string; summary?: RoomSummary };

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
    const reports = await readReports(home, names, reporterFor(flags));
    const shown = reports.filter(({ status }) => names || flags.all || status !== 'done');
    const notices = readNotices(home);

    const body = shown.map(({ text }) => text).join(flags.brief ? '\n' : '\n\n') || NO_ROOMS;
    const text = [body, ...notices.map((notice) => yellow(`! ${oneLine(notice)}`))].join('\n\n');
    const json = shown.flatMap(({ summary }) =>
      summary ? { ...summary, warnings: [...summary.warnings, ...notices] } : [],
    );
    const isStuck = flags.yield && shown.some(({ status }) => status === 'stuck');
    return { text, json, exitCode: isStuck ? 1 : 0 };
  },
});

function reporterFor(flags: Flags): Reporter<RoomReport> {
  const chosen = FORMS.filter((flag) => flags[flag]);
  const longest = flags.all ? Number.POSITIVE_INFINITY : 12;
  return {
    form: ['status', ...chosen, hasColour() ? 'colour' : 'plain'].join('-'),
    describe(found) {
      const view = flags.yield
        ? { ...found, remedy: undefined, ...statusOf(afterLeadYields(found)) }
        : found;
      const { status } = view;
      if (flags.json) return { status, summary: summaryOf(view) };
      return { status, text: flags.brief ? statusLine(view) : describeRoom(view, longest) };
    },
  };
}
