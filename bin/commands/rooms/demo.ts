import { refuse } from '../../../src/base/errors.ts';
import { defineCommand } from '../../cli/command.ts';
import { isInteractive } from '../../cli/terminal.ts';

const PAUSE_MS = 1500;

export default defineCommand({
  summary: 'Watch scripted agents work, and decide for them; needs no account',
  details:
    'The agents run in real tmux sessions and make real commits, in a throwaway folder that is ' +
    'removed when you quit. Your own rooms, settings and tmux server are not touched.',
  args: ['words...'],
  flags: {
    fast: { help: 'the agents do not pause for you to read' },
    agent: { help: 'used by the demo: be one of its agents' },
  },
  examples: ['rooms demo'],
  standalone: true,
  async run(_context, { words }, { fast, agent }, { loadFrontEnds }) {
    if (agent) {
      const { standIn } = await import('../../../demo/agent/stand-in.ts');
      const { playPart } = await import('../../../demo/story/index.ts');
      await standIn(words, playPart, fast ? 0 : PAUSE_MS);
      return undefined;
    }
    if (!isInteractive()) refuse('The demo opens the dashboard, so run it in a terminal.');
    const { watchDemo } = await import('../../../demo/watch.ts');
    await watchDemo(fast ? ['--fast'] : [], loadFrontEnds);
    return {
      text: 'The demo is over and removed. For the real thing, run `rooms` in a repo and press J.',
    };
  },
});
