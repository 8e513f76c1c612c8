import { stateOf } from '../../../src/actions/sessions/state.ts';
import type { SessionState } from '../../../src/room/activity.ts';
import { defineCommand } from '../../cli/command.ts';
import { numberFrom, stateReport, waitFlag } from './present.ts';

export default defineCommand({
  summary: "Print a member's state, and exit with its code",
  args: ['room', 'member'],
  flags: {
    'wait-for': { value: 'state', help: '"settled" (nothing more happens by itself), or a state' },
    wait: waitFlag,
  },
  details:
    'Exit codes: idle and no_status 0, busy 10, waiting 11, starting 12, not_open 13, unknown 14, limited 15.',
  examples: ['rooms state export T02 --wait-for settled -w 900'],
  async run(context, { room, member }, flags) {
    const waitFor = flags['wait-for'] as SessionState;
    const waitSeconds = numberFrom('-w', flags.wait);
    return stateReport(await stateOf(context, { room, member, waitFor, waitSeconds }));
  },
});
