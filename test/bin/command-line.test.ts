import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { parseWords } from '../../bin/cli/parse.ts';
import { commandNames, loadCommand, loadGroups } from '../../bin/commands/table.ts';
import { commandsPage } from '../../scripts/docs/commands.ts';
import { installRoot, launcherPath } from '../../src/base/install.ts';
import { withSamples } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';
import { until } from '../support/until.ts';

const MISTAKES = [
  ['stauts', 2, /Did you mean "status"/],
  ['status --breif', 2, /Did you mean "--brief"/],
  ['log export T02', 2, /Missing <text>. Usage: rooms log/],
  ['log export T02 two words', 2, /Unexpected "words".*quotes/],
  ['add export Title --cap', 2, /needs a value/],
  ['state export lead --wait-for ever', 2, /--wait-for must be/],
  ['status exprot', 1, /No room "exprot". Did you mean "export"/],
  ['show ../export T02', 1, /No room/],
  ['log export T22 text', 1, /No T22 in export/],
  ['log export D02 text', 1, /D02 is no item/],
  ['status .', 1, /No open room belongs to this folder/],
];

test('a mistake is one line on stderr, with the exit code of its kind', async (t) => {
  const { box } = await withSamples(t);
  for (const [line, code, message] of MISTAKES) {
    const outcome = await box.run(line.split(' '));
    t.like(outcome, { code, stdout: '' }, line);
    t.regex(outcome.stderr, /^rooms: .*\n$/);
    t.regex(outcome.stderr, message);
  }
});

test('with no terminal, rooms prints the status in plain text and makes its home', async (t) => {
  const box = new Sandbox(t);
  t.regex(await box.rooms(), /^No open rooms/);
  t.true(existsSync(join(box.home, '.git')));
  await box.rooms('new', 'shop', '\x1b]0;owned\x07Shop\x1b[2J', '--no-repo');
  t.regex(await box.rooms(), /^○ shop {2}idle {2}Shop\n/);
});

test('--yield exits 1 only when stopping would leave the room stuck', async (t) => {
  const { run } = await withSamples(t);
  const owner = { kind: 'owner' };
  t.is((await run(owner, 'status search --yield')).exitCode, 1);
  t.is((await run(owner, 'status export --yield')).exitCode, 0);
  t.is((await run(owner, 'status search')).exitCode, 0);
});

test('every command has help, and examples that parse', async (t) => {
  const { rooms } = await withSamples(t);
  const overview = await rooms('--help');
  for (const [name, { examples }] of (await loadGroups()).flatMap(({ commands }) => commands)) {
    t.regex(overview, new RegExp(`^  ${name} `, 'm'));
    t.true((await rooms(`${name} --help`)).includes(examples[0]));
    for (const example of examples.filter((it) => it.startsWith(`rooms ${name}`))) {
      const all = example.match(/"[^"]*"|'[^']*'|\S+/g);
      const shellPart = all.findIndex((word) => /^[|#<>&]/.test(word));
      const words = all.slice(2, shellPart < 0 ? undefined : shellPart);
      const command = await loadCommand(name);
      t.notThrows(() => parseWords(name, command, words), example);
    }
  }
});

test('the help opens with a dozen commands, and lists each command once', async (t) => {
  const { rooms } = await withSamples(t);
  const namesIn = (text) => [...text.matchAll(/^ {2}([a-z]+) +\S/gm)].map(([, name]) => name);
  const help = await rooms('help');
  const sections = help.split('\n\n').map(namesIn);
  t.is(sections[1].length, 12);
  t.true(['do', 'inbox', 'answer'].every((name) => sections[1].includes(name)));
  t.regex(help, /Mostly run by agents\n(.+\n)* {2}done /);
  t.deepEqual(namesIn(help).sort(), commandNames().sort());
});

test('docs/commands.md is up to date: run `npm run docs`', async (t) => {
  t.is(readFileSync(join(installRoot, 'docs/commands.md'), 'utf8'), await commandsPage());
});

test('messages --follow prints what is said later', async (t) => {
  const { box, rooms } = await withSamples(t);
  await rooms('tell export first');
  const { child, output } = box.start(['messages', 'export', '--follow']);
  t.teardown(() => child.kill());
  await until('the backlog', () => output.stdout.includes('first'));
  await rooms('tell export second');
  await until('the new message', () => output.stdout.includes('second'));
  t.is(output.stdout.match(/owner → lead/g).length, 2);
});

test('install links the command, and changes settings only with consent', async (t) => {
  const box = new Sandbox(t);
  const original = '{\n\t"model": "opus",\n\t"sandbox": {\n\t\t"enabled": true\n\t}\n}\n';
  const settings = box.write(join(box.user, '.claude/settings.json'), original);
  await box.rooms('install');
  t.is(realpathSync(join(box.user, '.local/bin/rooms')), launcherPath);
  t.is(readFileSync(settings, 'utf8'), original);

  await box.rooms('install', '--yes');
  await box.rooms('install', '--yes');
  const expected = {
    model: 'opus',
    sandbox: { enabled: true, filesystem: { allowWrite: [box.home] } },
  };
  t.is(readFileSync(settings, 'utf8'), `${JSON.stringify(expected, null, '\t')}\n`);
  t.is(readFileSync(`${settings}.bak`, 'utf8'), original);
});

test('bash completes commands, rooms, ids and flags', async (t) => {
  const { box } = await withSamples(t);
  await box.rooms('install');
  const complete = (...words) => {
    const script = `eval "$(rooms completion bash)"; COMP_WORDS=(rooms "$@"); COMP_CWORD=$#; _rooms; echo "\${COMPREPLY[*]}"`;
    const env = { ...box.env, PATH: `${box.user}/.local/bin:${box.env.PATH}` };
    return execFileSync('bash', ['-c', script, 'bash', ...words], { env, encoding: 'utf8' }).trim();
  };
  t.is(complete('ans'), 'answer');
  t.is(complete('show', ''), 'export old-site search');
  t.is(complete('show', 'export', 't'), 'T01 T02 T03 T04');
  t.is(complete('done', 'export', 'T02', '--un'), '--unverified');
});

test('doctor names each fault with its fix', async (t) => {
  const { box, rewrite } = await withSamples(t);
  rewrite('export', 'T02', (text) => text.replace('todo', 'someday'));
  box.configure({ teirs: {} });
  box.write(join(box.user, '.claude/settings.json'), '{"sandbox": {"enabled": true}}');
  const env = { CLAUDE_ROOMS_CLAUDE: join(box.root, 'no-claude') };
  const { code, stdout } = await box.run(['doctor'], { env });
  t.is(code, 1);
  for (const finding of [
    /✓ git/,
    /✓ tmux/,
    /✗ claude/i,
    /✗ config.*teirs/,
    /✗ records.*T02.*someday/,
    /✗ sandbox.*\n.*rooms install/,
  ]) {
    t.regex(stdout, finding);
  }
});
