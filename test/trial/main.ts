// `npm run trial -- [--minutes n] [--dollars n] [--keep] [--yes]`
import { confirm } from '../../bin/cli/terminal.ts';
import { leaveNpm } from '../../scripts/setup/leave-npm.js';
import { explain, refuse } from '../../src/base/errors.ts';
import { describeResult, hasPassed } from './report.ts';
import { noticeFor, readSettings } from './settings.ts';
import { runTrial } from './trial.ts';

try {
  const settings = readSettings(process.argv.slice(2), process.env);
  console.log(noticeFor(settings));
  if (!settings.yes && !(await confirm('Go ahead?')))
    refuse('Nothing was started. To start without being asked, add --yes.');

  // The agents are in tmux, and would go on spending after this process had gone.
  const interruption = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, () => interruption.abort());
  process.stdout.on('error', () => interruption.abort());

  leaveNpm(process.env);
  const result = await runTrial(settings, { show: console.log, signal: interruption.signal });
  console.log(`\n${describeResult(result)}`);
  process.exitCode = hasPassed(result) ? 0 : 1;
} catch (error) {
  console.error(explain(error));
  process.exitCode = 2;
}
