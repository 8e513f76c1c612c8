import { oneLine } from '../../../src/base/text.ts';
import { readNotices } from '../../../src/snapshot/notices.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Apply what is due and commit the record, now',
  details: 'The sweeper does this by itself, and starts and ends as it is needed.',
  args: [],
  flags: { background: { help: 'be the sweeper: stay until nothing is left to wait for' } },
  examples: ['rooms sweep'],
  async run({ home, progress }, _args, { background }, { loadFrontEnds }) {
    const { sweepOnce, sweepWhileNeeded } = await import('../../../src/sweep/sweeper.ts');
    await (background ? sweepWhileNeeded : sweepOnce)(home, loadFrontEnds);
    const warnings = readNotices(home);
    for (const warning of warnings) progress(`rooms: warning: ${oneLine(warning)}`);
    return { json: { warnings }, text: 'Swept.' };
  },
});
