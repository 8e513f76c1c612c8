import { restart } from '../../../src/actions/sessions/restart.ts';
import { defineCommand } from '../../cli/command.ts';
import { startReport } from './present.ts';

export default defineCommand({
  summary: 'Start a member again in the same worktree',
  args: ['room', 'member'],
  flags: {
    fresh: { help: 'begin a new conversation' },
    tier: { value: 'name', help: 'move it to this tier' },
    backend: { value: 'name', help: 'move it to this agent program' },
    note: { value: 'text', help: 'tell it this as it starts' },
  },
  examples: [
    'rooms restart export T02',
    'rooms restart export T02 --fresh --tier review --note "Stream the rows"',
  ],
  async run(context, address, { fresh, tier, backend, note }) {
    return startReport(await restart(context, { ...address, fresh, tier, backend, note }));
  },
});
