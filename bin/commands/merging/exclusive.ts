import { refuse } from '../../../src/base/errors.ts';
import { runExclusively } from '../../../src/workspace/exclusive.ts';
import { defineCommand } from '../../cli/command.ts';

export default defineCommand({
  summary: 'Run one heavy command at a time on this machine, first come first served',
  args: ['command...'],
  details: "Put -- before the command. The exit code is the command's own.",
  examples: ['rooms exclusive -- npm test'],
  standalone: true,
  async run({ home, cwd, progress, actor }, { command }) {
    if (!command[0]) refuse('Name the command: rooms exclusive -- <command…>', 'usage');
    if (actor.kind === 'remote')
      refuse("A remote member cannot run commands on the room's host.", 'forbidden');
    const caller = { paths: home, env: home.env, cwd, show: progress };
    return { exitCode: await runExclusively(caller, command) };
  },
});
