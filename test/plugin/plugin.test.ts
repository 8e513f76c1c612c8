import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { commandNames, loadCommand } from '../../bin/commands/table.ts';
import { installedVersion, installRoot } from '../../src/base/install.ts';
import { run } from '../../src/base/run.ts';
import { unpromptedVerbs } from '../../src/change/verbs.ts';
import { CLAUDE } from '../support/claude.ts';
import { withRoom } from '../support/claude-room.ts';
import { bash } from '../support/model.ts';

const plugin = join(installRoot, 'plugin');
const EVERYWHERE = ['help', 'json'];

const skillText = (name: string) => readFileSync(join(plugin, 'skills', name, 'SKILL.md'), 'utf8');
const codeIn = (text: string) =>
  [...text.matchAll(/```sh\n(.*?)```|`([^`\n]+)`/gs)].map(([, block, span]) => block ?? span ?? '');
const flagsIn = (code: string) =>
  [...code.replace(/"[^"]*"/g, '').matchAll(/(?<=^|\s)--?([a-z][\w-]*)/g)].map(
    ([, flag]) => flag ?? '',
  );
const verbIn = (code: string) => /^rooms ([a-z]+)/.exec(code)?.[1];

async function flagsOf(verb: string) {
  const flags = Object.entries((await loadCommand(verb)).flags ?? {});
  return [...EVERYWHERE, ...flags.flatMap(([name, { short = name }]) => [name, short])];
}

for (const name of readdirSync(join(plugin, 'skills'))) {
  test(`every command and flag in the ${name} skill exists`, async (t) => {
    const spans = codeIn(skillText(name));
    const verbs = spans.flatMap((code) => verbIn(code) ?? []);
    const unknown: string[] = [];
    for (const code of spans.filter((span) => verbIn(span) || span.startsWith('-'))) {
      // A flag that is named by itself belongs to one of the skill's commands.
      const verb = verbIn(code);
      const known = (await Promise.all((verb ? [verb] : verbs).map(flagsOf))).flat();
      if (flagsIn(code).some((flag) => !known.includes(flag))) unknown.push(code);
    }
    t.deepEqual(unknown, []);
  });
}

test('a role may run what its skill tells it to, and never `exclusive`', (t) => {
  for (const role of ['lead', 'worker'] as const) {
    const told = codeIn(skillText(role)).flatMap((code) => verbIn(code) ?? []);
    t.true(told.includes('tell'));
    t.deepEqual(
      told.filter(
        (verb) =>
          verb !== 'new' && !unpromptedVerbs(role === 'lead' ? 'lead' : 'member').includes(verb),
      ),
      [],
    );
    t.deepEqual(
      unpromptedVerbs(role === 'lead' ? 'lead' : 'member').filter(
        (verb) => verb === 'exclusive' || !commandNames().includes(verb),
      ),
      [],
    );
  }
});

test('the skills stay within 2,690 words', (t) => {
  const words = readdirSync(join(plugin, 'skills')).flatMap((name) =>
    skillText(name).trim().split(/\s+/),
  );
  t.true(words.length <= 2690, `${words.length} words`);
});

test('both skills explain the mark on messages, and the worker skill names no lead', (t) => {
  for (const role of ['lead', 'worker'])
    t.regex(skillText(role), /"not user input".*`from owner`.*in the log.*hard to undo.*card/);
  t.notRegex(skillText('worker'), /\blead\b/);
});

test('each skill opens with its name, as other clients expect', (t) => {
  for (const name of readdirSync(join(plugin, 'skills')))
    t.true(skillText(name).startsWith(`---\nname: ${name}\n`), name);
});

test("the plugin's version is the package's", (t) => {
  t.is(
    JSON.parse(readFileSync(join(plugin, '.claude-plugin/plugin.json'), 'utf8')).version,
    installedVersion(),
  );
});

test('it is valid, installs from the repo as a marketplace, and gives /room', async (t) => {
  const { box, claude, model } = await withRoom(t, []);
  const cli = async (...args: string[]) => {
    const { ok, stdout, stderr } = await run(CLAUDE, args, { env: box.env, cwd: box.cwd });
    t.true(ok, stdout + stderr);
  };
  await cli('plugin', 'validate', '--strict', plugin);
  await cli('plugin', 'validate', '--strict', installRoot);
  await cli('plugin', 'marketplace', 'add', installRoot);
  await cli('plugin', 'install', 'rooms@rooms');

  const agent = model.agent('outside').script(bash('rooms lead export'));
  claude.tmux(
    'new-session',
    '-d',
    '-s',
    'mine',
    '-c',
    box.cwd,
    CLAUDE,
    '--permission-mode',
    'acceptEdits',
    '--',
    '/room add paging',
  );
  t.regex(
    (await agent.hears('The owner typed `/room add paging`')).conversation,
    /rooms:lead.*rooms:drive|rooms:drive.*rooms:lead/s,
  );
  t.notRegex((await agent.hears('This conversation leads export')).news, /cannot reach/);
});
