import { finishItem } from '../../../src/actions/items/report.ts';
import type { Verdict } from '../../../src/room/verdicts.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Finish an item and report it',
  details:
    'It needs a Done: line, a Next: that names a record or says "none (why)", every acceptance ' +
    'line ticked, and a worktree with nothing uncommitted. With a verdict, Done: is enough.',
  args: ['room', 'id'],
  flags: {
    done: { value: 'text', help: 'what now works' },
    artifacts: { value: 'text', help: 'where it is' },
    unverified: { value: 'text', help: 'what was not checked' },
    next: { value: 'text', help: "a record's id, or: none (why)" },
    tick: { value: 'all|1,2', help: 'tick acceptance lines' },
    review: { help: 'hand it in for review; lines may stay unticked' },
    verdict: { value: 'accept|changes', help: 'for an item that reviews; --done has the findings' },
    'send-back': { value: 'ids', repeats: true, help: 'in a review of all, the items at fault' },
    force: { help: 'skip the checks' },
  },
  examples: ['rooms done export T02 --tick all --done "JSON lines" --unverified none --next T03'],
  async run(context, args, { json, verdict, 'send-back': sendBack, ...flags }) {
    const item = await finishItem(context, {
      ...args,
      ...flags,
      sendBack,
      verdict: verdict as Verdict['verdict'] | undefined,
    });
    const state = `${item.id}: ${item.state === 'done' ? 'done' : 'to review'}`;
    return { json: item, text: item.summary ? `${state}. ${item.summary}` : state };
  },
});
