// Asks at the terminal, once for a repo, whether to use the bootstrap and gate that were found.
import type { Interface } from 'node:readline/promises';
import { type SetupReport, setUpRepo, setupToConfirm } from '../../../src/actions/setup/setup.ts';
import { refuse } from '../../../src/base/errors.ts';
import { printable } from '../../../src/base/text.ts';
import type { Context } from '../../../src/change/context.ts';
import { columns } from '../../cli/style.ts';
import { isInteractive } from '../../cli/terminal.ts';

export function describeCommands({ bootstrap, gate }: SetupReport): string {
  const rows = [
    ['bootstrap', bootstrap ?? 'none'],
    ['gate', gate ?? 'none'],
  ];
  return columns(rows, '  ');
}

/** Says whether there was anything to ask. */
export async function askAboutSetup(context: Context, folder: string): Promise<boolean> {
  const report = isInteractive() && (await setupToConfirm(context, { folder }));
  if (!report) return false;
  const purpose = 'The bootstrap prepares each worktree, and the gate checks each change.';
  const intro = `Found in ${report.repo}:\n${describeCommands(report)}\n${purpose}\n`;
  process.stdout.write(printable(intro));
  const { createInterface } = await import('node:readline/promises');
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await answerAt(terminal, report).finally(() => terminal.close());
  const { approved } = await setUpRepo(context, { repo: report.repo, ...answer });
  const outcome = approved ? 'Kept for this repo.' : 'Nothing will be run or checked.';
  process.stdout.write(`${outcome} \`rooms setup\` changes that.\n`);
  return true;
}

async function answerAt(terminal: Interface, { found }: SetupReport) {
  const ask = (question: string, typed = '') =>
    new Promise<string>((resolve, reject) => {
      terminal.once('close', reject).question(question).then(resolve, reject);
      terminal.write(typed);
    }).catch(() => refuse('Nothing was kept or started. Run the command again to answer.'));
  for (;;) {
    const reply = (await ask('Use them? [Y]es, [n]o, [e]dit: ')).trim();
    if (/^(y|yes|)$/i.test(reply)) return { yes: true };
    if (/^no?$/i.test(reply)) return { none: true };
    if (/^e(dit)?$/i.test(reply)) {
      const bootstrap = await ask('bootstrap: ', found.bootstrap);
      return { bootstrap, gate: await ask('gate: ', found.gate) };
    }
  }
}
