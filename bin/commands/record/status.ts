import type { Actor } from '../../../src/actions/actor.ts';
import { oneLine } from '../../../src/base/text.ts';
import { afterLeadYields, statusOf } from '../../../src/room/status.ts';
import { readNotices } from '../../../src/snapshot/notices.ts';
import { eachRoomView, type RoomView } from '../../../src/snapshot/snapshot.ts';
import { type RoomSummary, statusLine, summaryOf } from '../../../src/snapshot/summary.ts';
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
    const names = roomsToShow(typed, actor, flags.yield);
    const notices = readNotices(home);
    const longest = flags.all ? Number.POSITIVE_INFINITY : 12;
    const describe = flags.brief ? statusLine : (view: RoomView) => describeRoom(view, longest);
    const showsClosed = names || flags.all;
    const texts: string[] = [];
    const json: RoomSummary[] = [];
    let exitCode = 0;

    for await (const found of eachRoomView(home, names)) {
      if (found.status === 'done' && !showsClosed) continue;
      const view = flags.yield ? yielded(found) : found;
      if (flags.yield && view.status === 'stuck') exitCode = 1;
      if (flags.json) json.push({ ...summaryOf(view), warnings: [...view.warnings, ...notices] });
      else texts.push(describe(view));
    }
    return { text: page(texts.join(flags.brief ? '\n' : '\n\n'), notices), json, exitCode };
  },
});

/** Nothing means all of them. An agent that is about to yield asks about its own. */
function roomsToShow(typed: string[], actor: Actor, isYielding?: boolean): string[] | undefined {
  if (typed.length > 0) return typed;
  return isYielding && 'room' in actor ? [actor.room] : undefined;
}

function yielded(view: RoomView): RoomView {
  return { ...view, remedy: undefined, ...statusOf(afterLeadYields(view)) };
}

function page(body: string, notices: string[]): string {
  const warnings = notices.map((notice) => yellow(`! ${oneLine(notice)}`));
  return [body || NO_ROOMS, ...warnings].join('\n\n');
}
