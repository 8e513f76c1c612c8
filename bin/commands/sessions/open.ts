import { openSeat } from '../../../src/actions/sessions/open.ts';
import { BACKEND_HELP } from '../../../src/agents/registry.ts';
import { defineCommand } from '../../cli/command.ts';
import { describeStart, startReport } from './present.ts';
import { requireTerminal, sitIn } from './sit-in.ts';

export default defineCommand({
  summary: 'Open a standing session in a room, with no team file',
  args: ['room', 'name'],
  flags: {
    cwd: { value: 'path', help: "where it works (default: the room's repo)" },
    target: { value: 'name', help: 'a name under "targets" in the config' },
    backend: { value: 'name', help: BACKEND_HELP },
    'no-continue': { help: 'begin a new conversation, not its last one' },
    attach: { help: 'sit in the session once it is up' },
  },
  examples: ['rooms open export scout --attach'],
  async run(context, { room, name }, { cwd, target, backend, attach, ...flags }) {
    if (attach) requireTerminal('`rooms open` without --attach');
    const started = await openSeat(context, {
      room,
      name,
      cwd,
      target,
      backend,
      fresh: flags['no-continue'],
    });
    if (attach) await sitIn(context, room, started.member);
    const text = describeStart(started).replace(': started as', ': started fresh as');
    return { ...startReport(started), text };
  },
});
