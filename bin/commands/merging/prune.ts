import { pruneRoom } from '../../../src/actions/merging/prune.ts';
import { printable } from '../../../src/base/text.ts';
import type { Pruned } from '../../../src/merging/prune.ts';
import { defineCommand } from '../../cli/command.ts';
import { confirm, isInteractive } from '../../cli/terminal.ts';

export default defineCommand({
  summary: pruneRoom.summary,
  args: ['room'],
  flags: {
    yes: { short: 'y', help: 'remove them without asking' },
    discard: { value: 'Tnn', repeats: true, help: 'remove its unmerged work too, after a backup' },
  },
  details: 'Work that is uncommitted or not merged is kept, and listed with the reason.',
  examples: ['rooms prune export', 'rooms prune export --discard T03 --yes'],
  async run(context, { room }, { yes, discard, json }) {
    const found = await pruneRoom(context, { room, discard, yes });
    const listing = describe(found);
    if (yes || found.every(({ kept }) => kept)) return { text: listing, json: found };
    if (json || !isInteractive()) {
      return { text: `${listing}\nNothing was removed. Add --yes to go ahead.`, json: found };
    }
    if (!(await confirm(`${listing}\nGo ahead?`))) return { text: 'Nothing was removed.' };
    return { text: describe(await pruneRoom(context, { room, discard, yes: true })) };
  },
});

function describe(found: Pruned[]): string {
  return printable(found.flatMap(linesFor).join('\n')) || 'Nothing to prune.';
}

function linesFor(entry: Pruned): string[] {
  const { worktree, branch, scratch, backup } = entry;
  const parts = Object.entries({ worktree, branch, scratch, backup }).filter(([, name]) => name);
  return [headline(entry), ...parts.map(([part, name]) => `  ${part.padEnd(8)}  ${name}`)];
}

function headline({ member, kept, discarded, removed }: Pruned): string {
  if (kept) return `Keeping ${member}: ${kept}`;
  if (discarded)
    return `${removed ? 'Discarded' : 'Would back up and discard'} ${member}: ${discarded}`;
  return `${removed ? 'Removed' : 'Would remove'} ${member}`;
}
