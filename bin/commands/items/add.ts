import { addItem } from '../../../src/actions/items/add.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Add an item of work',
  details: 'It can start once it has acceptance lines and inputs, and its dependencies are done.',
  args: ['room', 'title'],
  flags: {
    acc: { value: 'text', repeats: true, help: 'an acceptance line: what done means' },
    in: { value: 'text', repeats: true, help: 'an input: what to read first' },
    dep: { value: 'ids', repeats: true, help: 'items that finish first: T01,T02' },
    cap: { value: 'hours', help: 'its time cap: 2, 0.5 or 90m' },
    owner: { value: 'role', help: 'the role that does it' },
    tier: { value: 'tier', help: 'the model tier: light, standard, review, or your own' },
    locks: { value: 'names', repeats: true, help: 'shared things that it needs alone: db,port' },
    research: { help: 'needs no worktree, and may run before the PRD is agreed' },
    reviews: { value: 'id|all', help: 'the item whose branch it judges, or all the merged work' },
  },
  examples: ['rooms add export "Write JSON lines" --acc "one order a line" --in src/export.ts'],
  async run(context, { room, title }, { acc, dep, cap, owner, tier, research, reviews, ...flags }) {
    const locks = flags.locks.flatMap((names) => names.split(',')).map((name) => name.trim());
    const lists = {
      acceptance: acc,
      inputs: flags.in,
      dependsOn: dep,
      locks: locks.filter(Boolean),
    };
    const item = await addItem(context, {
      room,
      title,
      ...lists,
      cap,
      owner,
      tier,
      research,
      reviews,
    });
    return { json: item, text: `${item.id}: ${item.path}` };
  },
});
