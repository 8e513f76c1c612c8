import { up } from '../../../src/actions/sessions/up.ts';
import { defineCommand } from '../../cli/command.ts';
import { attemptsReport } from './present.ts';

export default defineCommand({
  summary: 'Start the seats, and bring back what a crash, a reboot or `down` ended',
  args: ['room?', 'member?'],
  details:
    'Each comes back with its conversation, and workers carry on. Name a member to bring back one that was stopped.',
  examples: ['rooms up', 'rooms up export T02'],
  run: async (context, address) =>
    attemptsReport(await up(context, address), 'Nothing to bring back.'),
});
