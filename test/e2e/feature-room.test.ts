// A feature room from its premise to its pruning, with the real Claude Code as lead and workers.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { withClaude } from '../support/claude.ts';
import { bash, hold, say } from '../support/model.ts';
import { until } from '../support/until.ts';

const TEAM = `repo:
  bootstrap: echo installed > deps.local
  gate: test -e deps.local && ! grep -r BROKEN --include=*.txt .
roles:
  builder: { gate_on_stop: true, prompt_text: "You build in @@ROOM@@." }
`;

const PRD = `---
id: PRD
title: Export
status: draft
---
## Functional requirements
FR1. Orders export as JSON and as CSV.

## Sign-off
Lead: signed
Owner:
`;

const write = (file: string, text: string) =>
  bash(`echo ${text} > ${file} && git add ${file} && git commit -qm "Write ${file}"`);
const handIn = (id: string) =>
  bash(
    `rooms done export ${id} --review --done works --unverified "big files" --next "none (last)"`,
  );

test('a feature room ends with the work on main and nothing left over', async (t) => {
  const { box, model, claude, repo } = await withClaude(t);
  const git = (...args: string[]) => box.git(repo, ...args);
  const cardOfKind = (kind: string) =>
    until(
      () => `a ${kind} card. The lead heard:\n${lead.heard.slice(-3000)}`,
      async () => (await box.look('inbox')).find((card: { kind: string }) => card.kind === kind),
    );
  const [lead, json, csv] = [
    model.agent('export/lead'),
    model.agent('export/t01'),
    model.agent('export/t02'),
  ];
  box.write(join(repo, '.gitignore'), '*.local\n');
  box.write(join(repo, '.rooms/team.yaml'), TEAM);
  git('add', '.');
  git('commit', '-m', 'Add a team');
  await box.rooms('check', '--approve');
  await box.rooms('new', 'export', 'Export orders', '--feature');
  await box.run(['edit', 'export', 'PRD', '--stdin'], { input: PRD });

  const add = (name: string) => `rooms add export ${name} --owner builder --acc works --in PRD.md`;
  lead
    .script(bash('rooms ask export "One file is enough" --premise'), say('Asked.'))
    .when(
      /P01.*Yes/,
      bash(`${add('JSON')} && ${add('CSV')} && rooms prd export review`),
      say('Asked.'),
    )
    .when(/D01.*Agree/, bash('rooms spawn export --ready'), say('Both are running.'));
  const together = [hold(write('json.txt', 'json')), hold(write('csv.txt', 'BROKEN'))] as const;
  json
    .script(together[0].step, handIn('T01'), say('Handed in.'))
    .when(/Add a header/, write('json.txt', 'header'), handIn('T01'), say('Changed.'));
  csv
    .script(together[1].step, say('That should do.'))
    .when(/The gate.*BROKEN/s, write('csv.txt', 'csv'), handIn('T02'), say('Fixed.'));

  await box.rooms('spawn', 'export', '--lead');
  await box.rooms('answer', 'export', (await cardOfKind('premise')).id, 'a');
  await box.rooms('answer', 'export', (await cardOfKind('prd')).id, 'a');
  await Promise.all(together.map(({ reached }) => reached()));
  t.regex(json.requests[0]?.system ?? '', /You build in export\./);

  // One worker is sent back by the gate, and the other by a review.
  together[1].release();
  await lead.hears(/T02.*review/);
  t.regex(csv.heard, /csv.txt:BROKEN/);
  await claude.reaches('export/lead', 'idle');
  lead.when(
    /T01.*review/,
    bash('rooms diff export T01'),
    () => {
      const accept = bash('rooms review export T01 --accept && rooms merge export T01 T02');
      lead.when(/T01.*review/, accept, bash('rooms land export'), say('Over to you.'));
      return bash('rooms review export T01 --changes "Add a header"');
    },
    say('Sent back.'),
  );
  together[0].release();

  const first = await cardOfKind('land');
  t.regex(lead.heard, /\+json/);
  t.regex(first.why, /2 files.*passed.*Unverified: big files/s);
  box.write(join(repo, 'hotfix.txt'), 'fixed');
  git('add', '.');
  git('commit', '-m', 'Fix something on main meanwhile');
  t.regex((await box.run(['answer', 'export', first.id, 'a'])).stderr, /Nothing landed/);

  await box.rooms('answer', 'export', (await cardOfKind('land')).id, 'a');
  await lead.hears(/Landed on main/);
  await box.rooms('close', 'export', 'Shipped');
  await box.rooms('prune', 'export', '--yes');

  const content = ['json', 'csv', 'hotfix'].map((name) =>
    readFileSync(join(repo, `${name}.txt`), 'utf8'),
  );
  t.deepEqual(content, ['header\n', 'csv\n', 'fixed']);
  t.is(git('status', '--porcelain'), '');
  t.is(git('for-each-ref', '--format=%(refname)'), 'refs/heads/main');
  t.is(git('worktree', 'list').split('\n').length, 1);
  t.deepEqual(
    readdirSync(box.root).filter((name) => name.startsWith('shop-')),
    [],
  );
  t.is(claude.tmux('list-sessions'), '');
});
