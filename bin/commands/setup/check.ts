import { checkTeam, type RoleReport, type TeamReport } from '../../../src/actions/setup/check.ts';
import { adapterOf, DEFAULT_BACKEND } from '../../../src/agents/registry.ts';
import { plural, printable } from '../../../src/base/text.ts';
import type { Home } from '../../../src/record/home.ts';
import { describeProblem } from '../../../src/team/team.ts';
import { defineCommand } from '../../cli/command.ts';
import { bold, columns } from '../../cli/style.ts';

export default defineCommand({
  summary: checkTeam.summary,
  args: ['room-or-file?'],
  flags: { approve: { help: 'let its commands, environment and permissions apply' } },
  details: "With no name it checks the team of this folder's room or repo.",
  examples: ['rooms check export', 'rooms check .rooms/team.yaml --approve'],
  async run(context, args, { approve }) {
    const report = await checkTeam(context, { subject: args['room-or-file'], approve });
    report.warnings.push(...(await targetWarnings(context.home, report)));
    for (const problem of report.problems) context.progress(describeProblem(problem));
    for (const warning of report.warnings) context.progress(`warning: ${warning}`);
    if (report.problems.length > 0) return { json: report, exitCode: 1 };
    const heading = `${printable(report.file)} is valid: ${plural(report.roles.length, 'role')}.`;
    const blocks = [
      heading,
      describePlaces(report),
      ...report.roles.map((role) => describeRole(context.home, role)),
      describeApproval(report),
    ];
    return { text: blocks.filter(Boolean).join('\n\n'), json: report };
  },
});

async function targetWarnings(home: Home, { roles }: TeamReport): Promise<string[]> {
  const targets = roles.flatMap(({ target = 'local' }) => (target === 'local' ? [] : target));
  if (targets.length === 0) return [];
  const { remoteFindings } = await import('../../../src/remote/findings.ts');
  const findings = await remoteFindings(home, targets);
  return findings.flatMap(({ ok, text, fix }) => (ok ? [] : `${text}. ${fix ?? ''}`.trim()));
}

function describePlaces({ github, docs_repos, project }: TeamReport): string {
  const rows = Object.entries({ github, 'docs repos': docs_repos?.join(', '), project });
  return columns(rows.filter((row): row is [string, string] => Boolean(row[1])));
}

function describeRole(home: Home, role: RoleReport): string {
  const { name, kind, workdir, tmpdir, target, backend, permissions } = role;
  const rules = adapterOf(home.config(), backend ?? DEFAULT_BACKEND).takesRules
    ? Object.entries(permissions).map(([key, list]) => [key, list.join(', ')])
    : [['rules', `none: ${backend} takes no permission rules`]];
  const rows = [
    ...Object.entries({ folder: workdir, tmpdir, target, backend }),
    ...rules,
    ['prompt', plural(role.prompt_length, 'character')],
  ].filter((row): row is [string, string] => Boolean(row[1]));
  const what = kind ? `seat, ${kind}` : 'settings for workers';
  return `${bold(printable(name))} (${what})\n${printable(columns(rows, '  '))}`;
}

function describeApproval({ powers, approved }: TeamReport): string {
  if (powers.length === 0) return '';
  const heading = approved ? 'Approved:' : 'Not approved yet. Add --approve to allow these:';
  return [bold(heading), ...powers.map((line) => `  ${line}`)].join('\n');
}
