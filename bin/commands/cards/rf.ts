import { newRefinement, reviewRefinement } from '../../../src/actions/cards/prd.ts';
import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Draft a refinement of an agreed PRD, or put one to the owner',
  args: ['room', 'new|id', 'title|review'],
  flags: {
    touches: {
      value: 'ids',
      repeats: true,
      help: 'with new: the requirements that it changes: FR1,FR4',
    },
    supersedes: { value: 'ids', repeats: true, help: 'with new: refinements that it replaces' },
    quote: { value: 'text', help: 'with review: the agreement that the owner gave in chat' },
  },
  examples: [
    'rooms rf export new "Stream large exports" --touches FR1',
    'rooms rf export RF01 review',
  ],
  async run(context, { room, 'new|id': id, 'title|review': word }, { touches, supersedes, quote }) {
    if (id === 'new') {
      const draft = await newRefinement(context, { room, title: word, touches, supersedes, quote });
      if (draft.warning) context.progress(`warning: ${draft.warning}`);
      return { json: draft, text: `${draft.id}: ${draft.path}` };
    }
    if (word !== 'review') refuse(`Usage: rooms rf ${room} ${id} review`, 'usage');
    if (touches?.length || supersedes?.length) {
      context.progress(
        `warning: --touches and --supersedes go with new. Edit ${id} to change them.`,
      );
    }
    const card = await reviewRefinement(context, { room, id, quote });
    const fate = card.agreed ? 'agreed' : "in the owner's inbox";
    return { json: card, text: `${card.id}: ${id.toUpperCase()} is ${fate}` };
  },
});
