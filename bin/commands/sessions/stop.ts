import { stopMember } from '../../../src/actions/sessions/stop.ts';
import { defineCommand } from '../../cli/command.ts';
import { describeStop, numberFrom, stateReport, waitFlag } from './present.ts';

export default defineCommand({
  summary: 'End a session once its turn is over',
  args: ['room', 'member'],
  flags: { force: { help: 'end it now' }, wait: waitFlag },
  details:
    'Whatever it started ends with it. Its worktree and conversation are kept. A session that the ' +
    'owner stopped never starts by itself: `rooms up <room> <member>` brings it back.',
  examples: ['rooms stop export T02'],
  async run(context, address, { force, wait }) {
    const session = await stopMember(context, {
      ...address,
      force,
      waitSeconds: numberFrom('-w', wait),
    });
    const report = { ...stateReport(session), text: describeStop(session) };
    return session.state === 'not_open' ? { ...report, exitCode: 0 } : report;
  },
});
