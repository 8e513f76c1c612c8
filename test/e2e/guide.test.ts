// Runs the commands of docs/guide.md with the real Claude Code and gh, and compares their output.
// With ROOMS_UPDATE_GUIDE=1 it writes the output into the page instead.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { installRoot } from '../../src/base/install.ts';
import { withClaude } from '../support/claude.ts';
import { GitHubStandIn, type Pull } from '../support/github.ts';
import { inProcess } from '../support/in-process.ts';
import { bash, hold, say } from '../support/model.ts';
import { stepsOf, withOutputs } from '../support/transcript.ts';
import { until } from '../support/until.ts';

const GUIDE = join(installRoot, 'docs/guide.md');
const JOB = 'fix-typo-footer';

const SHOP = {
  Makefile: 'test:\n\tsh -n src/*.sh\n',
  'src/orders.sh': 'cat orders.csv\n',
  'footer.html': '<footer>\n  Copyrite Acme\n</footer>\n',
};

const PRD = `## Purpose
Customers can take their orders to other tools.

## Functional requirements
FR1. The export gives every order as JSON.

## Sign-off
Lead: signed
Owner:
`;

/** What differs from run to run: commits, times, durations and spend, and the padding around them. */
const steady = (output: string) =>
  output
    .replace(/\b[0-9a-f]{7,40}\b/g, '<commit>')
    .replace(/(\d{4}-\d\d-\d\d[T ])?\d\d:\d\dZ?/g, '<time>')
    .replace(/\b(\d+h )?\d+(\.\d+)? ?(s|m|min|h)\b|just now/g, '<duration>')
    .replace(/\$\d+\.\d+/g, '<spend>')
    .replace(/ +/g, ' ');

test('the guide shows what its commands print', async (t) => {
  const { box, model, claude, repo } = await withClaude(t, 'user/code/shop');
  const { rooms, json } = await inProcess(t, box);
  for (const [name, text] of Object.entries(SHOP)) box.write(join(repo, name), text);
  box.git(repo, 'add', '.');
  box.git(repo, 'commit', '-m', 'Open the shop');
  const github = await GitHubStandIn.start(t, box);
  github.addRemote(repo, 'origin', 'acme/shop');
  await rooms('install');

  const fixer = model
    .agent(`${JOB}/t01`)
    .script(
      bash(
        `printf '<footer>\\n  Copyright Acme\\n</footer>\\n' > footer.html && git commit -qam "Fix the typo"`,
      ),
      bash(`rooms done . T01 --tick all --done "The footer says Copyright" --next "none (small)"`),
      say('Fixed.'),
    );
  const atWork = hold(bash('chmod +x src/orders.sh'));
  const builder = model
    .agent('export/t01')
    .script(
      atWork.step,
      bash('echo "echo []" > src/export.sh && git add . && git commit -qm "Export orders"'),
      bash(
        'rooms done . T01 --tick all --done "Orders export as JSON" --unverified "very large accounts" --next "none (last)"',
      ),
      say('Done.'),
    );
  const lead = model
    .agent('export/lead')
    .script(
      bash('rooms ask . "Which order?" -o "Oldest first" -o "Newest first" --default a --due 2h'),
      bash('rooms add . "Write the export" --acc "FR1 holds" --in PRD.md'),
      async () => {
        await box.run(['edit', 'export', 'PRD', '--stdin'], { input: PRD });
        return bash('rooms prd . review');
      },
      say('The PRD is ready.'),
    )
    .when(/Newest first, like/, bash('rooms spawn . T01'), say('T01 has started.'))
    .when(/must be in cents/, say('Noted: amounts are in cents.'))
    .when(
      /from t01 to lead/,
      bash('rooms merge . T01 && rooms land . --summary "Customers can export their orders."'),
      say('It is ready to land.'),
    );

  const leadRests = async (news: string) => {
    await lead.hears(news);
    await claude.reaches('export/lead', 'idle');
  };
  /** What happens while the reader is away, before each of these headings or commands. */
  const meanwhile: Record<string, () => Promise<unknown>> = {
    'Decide whether it lands': async () => {
      await until('the fix', () => fixer.requests.length === 3);
      await rooms('sweep');
    },
    'A feature': () => rooms('sweep'),
    'Agree the plan': () => leadRests('D02'),
    'While the team works': async () => {
      await atWork.reached();
      await leadRests('T01: started');
    },
    'rooms messages export --unread': () => leadRests('must be in cents'),
    'When an agent needs permission': async () => {
      atWork.release();
      await until('the prompt', async () => (await json('inbox')).length > 0);
      await claude.reaches('export/t01', 'waiting');
    },
    'A pull request': async () => {
      await until('the report', () => builder.requests.length === 4);
      await leadRests('D03');
    },
    'After the merge': async () => {
      await leadRests('/pull/1');
      github.merge(github.pulls[0] as Pull, 'squash');
    },
  };

  const page = readFileSync(GUIDE, 'utf8');
  /** Commands of rooms run in this process, which costs far less than starting each. */
  const run = async (command: string) => {
    if (command.startsWith('git ')) return box.git(repo, ...command.split(' ').slice(1));
    return rooms(command.replace(/^rooms /, '').replaceAll('"', "'"));
  };
  const printed: string[] = [];
  for (const { heading, command, output } of stepsOf(page)) {
    for (const place of [heading, command]) {
      await meanwhile[place]?.();
      delete meanwhile[place];
    }
    const shown = (await run(command)).replaceAll(box.user, '~');
    t.log(`$ ${command}\n${shown}`);
    printed.push(shown);
    if (!process.env.ROOMS_UPDATE_GUIDE) t.is(steady(shown), steady(output), command);
  }
  t.deepEqual(Object.keys(meanwhile), [], 'Each of these headings and commands is in the guide');
  if (process.env.ROOMS_UPDATE_GUIDE) writeFileSync(GUIDE, withOutputs(page, printed));
});
