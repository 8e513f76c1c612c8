import { type SetupReport, setUpRepo } from '../../../src/actions/setup/setup.ts';
import { printable } from '../../../src/base/text.ts';
import { isEmptySetup } from '../../../src/team/repo-setup.ts';
import { defineCommand } from '../../cli/command.ts';
import { askAboutSetup, describeCommands } from './ask-setup.ts';

export default defineCommand({
  summary: setUpRepo.summary,
  args: [],
  flags: {
    yes: { help: 'accept the commands' },
    bootstrap: { value: 'command', help: 'accept, with this to prepare each worktree' },
    gate: { value: 'command', help: 'accept, with this to check each change' },
    none: { help: 'decline: run nothing, and do not ask again' },
    repo: { value: 'path', help: 'a repo, in place of the current one' },
  },
  details:
    'Nothing runs before a yes. The answer is kept outside the repo, and a team file wins over it. Run by an agent, it asks you on a card.',
  examples: ['rooms setup', 'rooms setup --gate "npm run lint && npm test"'],
  async run(context, _args, { json, yes, none, bootstrap, gate, repo }) {
    const isBare = !yes && !none && bootstrap === undefined && gate === undefined;
    if (isBare && !json && (await askAboutSetup(context, repo ?? '.'))) return undefined;
    const report = await setUpRepo(context, { yes, none, bootstrap, gate, repo });
    const lines = [report.repo, describeCommands(report), ...notesOn(report)];
    return { text: printable(lines.join('\n')), json: report };
  },
});

function notesOn(report: SetupReport): string[] {
  const { team, card } = report;
  if (card) return [`${card} asks the owner. Nothing new runs until they say yes.`];
  if (!team) return [standingOf(report)];
  const named = [team.bootstrap && 'the bootstrap', team.gate && 'the gate'].filter(Boolean);
  const wins = `${team.file} names ${named.join(' and ')}, and wins over this command.`;
  if (!team.approved) return [wins, 'Approve it with `rooms check --approve`.'];
  return report.approved ? [wins] : [wins, standingOf(report)];
}

function standingOf({ approved, answered, found, gate }: SetupReport): string {
  const addGate = 'Name a gate with `rooms setup --gate "<command>"`.';
  if (approved && !gate) return `Confirmed, but no change is checked. ${addGate}`;
  if (approved) return 'Confirmed. Change them with --bootstrap or --gate.';
  if (isEmptySetup(found)) return `Nothing was found, so no change is checked. ${addGate}`;
  if (answered)
    return 'Declined, so no change is checked. `rooms setup --yes` takes what was found.';
  return 'Nothing runs yet. Accept with `rooms setup --yes`, correct with --bootstrap or --gate, or decline with --none.';
}
