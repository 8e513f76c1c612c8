import { installedVersion } from '../../../src/base/install.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Print the version',
  args: [],
  examples: ['rooms --version'],
  standalone: true,
  async run() {
    const version = installedVersion();
    return { json: { version }, text: version };
  },
});
