import { dropItem } from '../../../src/actions/items/drop.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Drop an item and stop its worker',
  details: 'Items that depend on it are blocked, for the lead to decide. Its branch is kept.',
  args: ['room', 'id', 'why'],
  examples: ['rooms drop export T03 "the manual is generated"'],
  async run(context, args) {
    const item = await dropItem(context, args);
    const blocked = item.blocked.length > 0 ? `; blocked ${item.blocked.join(', ')}` : '';
    return { json: item, text: `${item.id}: dropped${blocked}` };
  },
});
