import type { AnyCommand } from '../../bin/cli/command.ts';
import { spellFlag, usageOf } from '../../bin/cli/usage.ts';
import { loadGroups } from '../../bin/commands/table.ts';

const INTRODUCTION = `# Commands

<!-- Made from the command table by \`npm run docs\`. -->

\`rooms\` alone opens the dashboard, or prints \`rooms status\` when there is no terminal.

- \`.\` as the room means the caller's own room, or the current repo's. Ids are case-insensitive.
- \`--help\` and \`--json\` work with every command. Results go to stdout.
- An error is one line on stderr. A refusal exits 1 and bad usage exits 2.
- A flag's value may start with a dash. Put \`--\` before other text that looks like a flag.
- Colour follows the terminal and \`NO_COLOR\`.`;

/** The text of docs/commands.md. */
export async function commandsPage(): Promise<string> {
  const groups = await loadGroups();
  const index = groups.map(({ title, commands }) => {
    const links = commands.map(([name]) => `[${name}](#${name})`);
    return `| ${title} | ${links.join(', ')} |`;
  });
  const sections = groups.flatMap(({ title, commands }) => [
    `## ${title}`,
    ...commands.map(([name, command]) => describe(name, command)),
  ]);
  const contents = ['| Subject | Commands |', '|---|---|', ...index].join('\n');
  return `${[INTRODUCTION, contents, ...sections].join('\n\n')}\n`;
}

function describe(name: string, command: AnyCommand): string {
  const { summary, details, flags = {}, examples } = command;
  const cell = (text: string) => text.replaceAll('|', '\\|');
  const rows = Object.entries(flags).map(
    ([key, flag]) => `| \`${cell(spellFlag(key, flag))}\` | ${cell(flag.help)} |`,
  );
  return [
    `### ${name}`,
    `\`${usageOf(name, command)}\``,
    [`${summary}.`, details].filter(Boolean).join(' '),
    rows.length > 0 && ['| Flag | Meaning |', '|---|---|', ...rows].join('\n'),
    ['```sh', ...examples, '```'].join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}
