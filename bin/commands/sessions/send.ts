import { send } from '../../../src/actions/sessions/send.ts';
import { printable } from '../../../src/base/text.ts';
import { defineCommand } from '../../cli/command.ts';
import { nameOf, numberFrom, stateReport, waitFlag } from './present.ts';

export default defineCommand({
  summary: 'Type a line into a session, and wait for the turn to end',
  args: ['room', 'member', 'text...'],
  flags: {
    'no-wait': { help: 'return once it is typed' },
    wait: waitFlag,
    force: { help: 'type even into a dialog (owner only)' },
  },
  details:
    'It exits with the code of the state that follows, as `rooms state` does. When the session needs ' +
    'a person it stops at once and prints the screen. `rooms tell` is the way that types nothing.',
  examples: ['rooms send export T02 run the tests again'],
  async run(context, { room, member, text }, flags) {
    const options = {
      noWait: flags['no-wait'],
      force: flags.force,
      waitSeconds: numberFrom('-w', flags.wait),
    };
    const result = await send(context, { room, member, text: text.join(' '), ...options });
    const report = stateReport(result);
    if (!result.sent)
      context.progress(`rooms: nothing was typed, as ${nameOf(result)} is ${report.text}.`);
    const isHandedOver = result.sent && flags['no-wait'] && result.state === 'busy';
    return {
      ...report,
      text: [result.screen && printable(result.screen), report.text].filter(Boolean).join('\n\n'),
      exitCode: isHandedOver ? 0 : report.exitCode,
    };
  },
});
