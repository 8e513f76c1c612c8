import { initHome } from '../../../src/change/home-repo.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Create the home and its git repo',
  details: 'Harmless when it exists. Any command does this on first use.',
  args: [],
  examples: ['rooms init'],
  standalone: true,
  async run({ home }) {
    const created = await initHome(home);
    const text = created ? `Created ${home.root}` : `${home.root} is ready`;
    return { json: { home: home.root, created }, text };
  },
});
