import { revokeAllowed, showAllowed } from '../../../src/actions/cards/allowed.ts';
import { oneLine } from '../../../src/base/text.ts';
import type { Allowed } from '../../../src/project/allowed.ts';
import { defineCommand } from '../../cli/command.ts';
import { columns } from '../../cli/style.ts';

const NONE = 'No rules. A permission card adds one with d (for the room) or e (for the repo).';

const jsonOf = ({ rule, room, repo, added }: Allowed) => ({ rule, room, repo, added });
const scopeOf = ({ room, repo }: Allowed) => (repo ? `in ${oneLine(repo)}` : `for ${room}`);

export default defineCommand({
  summary: 'List or remove the rules that permission cards have added',
  args: ['room?'],
  flags: {
    remove: { value: 'rule', help: 'remove this rule, from everywhere if no room is named' },
  },
  examples: ['rooms allowed', "rooms allowed export --remove 'Bash(npm run *)'"],
  async run(context, { room }, { remove }) {
    if (remove === undefined) {
      const all = await showAllowed(context, { room });
      const rows = all.map((allowed) => [oneLine(allowed.rule), scopeOf(allowed)]);
      return { json: all.map(jsonOf), text: all.length > 0 ? columns(rows) : NONE };
    }
    const removed = await revokeAllowed(context, { room, rule: remove });
    const lines = removed.map((it) => `${oneLine(it.rule)} is no longer allowed ${scopeOf(it)}.`);
    const caveat = 'A running session that has it keeps it until `rooms restart`.';
    return { json: removed.map(jsonOf), text: [...lines, caveat].join('\n') };
  },
});
