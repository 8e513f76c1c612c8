import { doJob } from '../../../src/actions/rooms/do.ts';
import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';
import { askAboutSetup } from '../setup/ask-setup.ts';

export default defineCommand({
  summary: doJob.summary,
  args: ['text...'],
  details:
    "It uses this repo's open room. With none, it makes a room with no lead, which asks you once whether to land the work and then tidies up.",
  examples: ['rooms do "Fix the typo in the footer"'],
  async run(context, { text }, { json }) {
    if (text.length === 0) refuse('Say what to do: rooms do "<text>".', 'usage');
    if (!json) await askAboutSetup(context, '.');
    const job = await doJob(context, { text: text.join(' ') });
    const { room, id, queued, leadless } = job;
    const lines = [
      queued ? `${id} is queued in ${room}.` : `${id} has started in ${room}.`,
      !queued && `Watch it with \`rooms attach ${room} ${id}\`.`,
      leadless && 'When it is ready to land, a card appears in `rooms inbox`.',
    ];
    return { text: lines.filter(Boolean).join('\n'), json: job };
  },
});
