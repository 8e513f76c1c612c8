// Asks, once for a repo, whether to use the bootstrap and gate that were found there.
import type { SetupReport } from '../../src/actions/setup/setup.ts';
import type { Dashboard } from '../dashboard.ts';
import { attempt } from './binding.ts';
import { call } from './perform.ts';

type Answer = { yes?: true; none?: true; bootstrap?: string; gate?: string };

/** Runs `start` after the answer, or at once if there is nothing to ask. Esc starts nothing. */
export async function afterSetup(
  app: Dashboard,
  folder: string,
  start: () => Promise<unknown>,
): Promise<void> {
  const report = await call(app, 'Looking at the repo', 'setupToConfirm', { folder });
  if (report) askAboutSetup(app, report, start);
  else void attempt(app, start);
}

export function askAboutSetup(
  app: Dashboard,
  report: SetupReport,
  start: () => Promise<unknown>,
): void {
  const answer = async (given: Answer) => {
    await call(app, 'Keeping the answer', 'setUpRepo', { repo: report.repo, ...given });
    void attempt(app, start);
  };
  const text = [
    `Prepare each worktree: ${report.bootstrap ?? 'nothing'}`,
    `Check each change: ${report.gate ?? 'nothing'}`,
    'You are asked once for this repo.',
  ];
  app.overlays.menu('Use the commands found in this repo?', text.join('\n\n'), [
    { key: 'y', label: 'Yes, use them', run: () => answer({ yes: true }) },
    { key: 'f', label: 'Fix them first', run: () => openCorrections(app, report, answer) },
    { key: 'n', label: 'No, run and check nothing', run: () => answer({ none: true }) },
  ]);
}

function openCorrections(
  app: Dashboard,
  { repo, found }: SetupReport,
  submit: (answer: Answer) => Promise<void>,
): void {
  app.overlays.form({
    title: `Set up ${repo}`,
    verb: 'use them',
    fields: [
      { name: 'bootstrap', label: 'Bootstrap', initial: found.bootstrap, hint: 'None' },
      { name: 'gate', label: 'Gate', initial: found.gate, hint: 'None: nothing is checked' },
    ],
    submit,
  });
}
