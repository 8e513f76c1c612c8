import { reviewItem } from '../../../src/actions/merging/review.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: reviewItem.summary,
  args: ['room', 'id'],
  flags: {
    accept: { help: 'mark it done' },
    changes: { value: 'text', help: 'send it back, and tell its worker what to change' },
  },
  examples: [
    'rooms review export T02 --accept',
    'rooms review export T02 --changes "Handle an empty file"',
  ],
  async run(context, args, { accept, changes }) {
    const verdict = await reviewItem(context, { ...args, accept, changes });
    return { text: verdict.summary, json: verdict };
  },
});
