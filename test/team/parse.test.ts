import { basename, join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { readConfig } from '../../src/base/config.ts';
import { installRoot } from '../../src/base/install.ts';
import { pathsFrom } from '../../src/base/paths.ts';
import { privilegedSettingsOf } from '../../src/team/approval.ts';
import { inspectTeam } from '../../src/team/load.ts';
import { seatsOf } from '../../src/team/team.ts';
import { Sandbox } from '../support/sandbox.ts';

async function inspect(t: ExecutionContext, content: string | Buffer, others = {}) {
  const box = new Sandbox(t);
  const paths = pathsFrom(box.env);
  const repo = join(box.user, 'app');
  const setting = { paths, config: readConfig(paths.configFile), repo, checkout: repo };
  for (const [name, text] of Object.entries(others)) box.write(join(box.root, name), `${text}`);
  const file = box.write(join(box.root, 'team.yaml'), content);
  const { team, problems } = await inspectTeam(file, setting);
  const lines = problems.map(({ file, line, message }) => `${basename(file)}:${line}: ${message}`);
  return { team, lines, setting };
}

const CLEAN =
  'owner: Zoë\nrepo:\n  gate: |\n    npm test\n    npm run lint\nroles:\n  a: {kind: scout}\n';

for (const [name, content] of Object.entries({
  'a BOM': `\ufeff${CLEAN}`,
  CRLF: CLEAN.replaceAll('\n', '\r\n'),
  'UTF-16': Buffer.from(`\ufeff${CLEAN}`, 'utf16le'),
  'a tab after a colon': CLEAN.replace('owner: ', 'owner:\t'),
  'no-break spaces': CLEAN.replace('  gate: ', '\u00a0\u00a0gate:\u00a0'),
  'a capital letter': CLEAN.replace('scout', 'Scout'),
  'no final newline': CLEAN.trimEnd(),
})) {
  test(`a file with ${name} reads like a clean one`, async (t) => {
    const { team, lines } = await inspect(t, content);
    t.deepEqual(lines, []);
    t.like(team, { owner: 'Zoë', repo: { gate: 'npm test\nnpm run lint' } });
    t.is(team.roles[0]?.kind, 'scout');
  });
}

for (const [name, content, expected] of [
  ['a tab as indentation', 'repo:\n\tgate: x\n', /:2: .*tab/],
  ['invalid UTF-8', Buffer.from('repo: {}\nowner: Zo\xeb\n', 'latin1'), /:2: .*UTF-8/],
  ['a colon in a bare value', 'owner: a\nrepo:\n  gate: echo a: b\n', /:3: .*quotes/],
  ['a bare placeholder', 'roles:\n  a:\n    prompt_text: @@ROLE@@ builds\n', /:3: .*quotes/],
  ['a repeated role', 'roles:\n  a: {}\n  a: {}\n', /:3: .*"a" appears twice/],
  ['roles that differ in case', 'roles:\n  a: {}\n  A: {}\n', /:3: duplicate name/],
  ['a reserved seat name', 'roles:\n  lead: {kind: scout}\n', /:2: .*lead/],
  ['a list in place of keys', '- a\n', /:1: the file must be a set of keys/],
  ['a copy path outside the repo', 'repo:\n  copy:\n    - a\n    - a/../../b\n', /:4: copy/],
  ['a tmpdir in the repo', 'roles:\n  a:\n    tmpdir: ~/app/tmp\n', /:3: .*overlaps the repo/],
  ['a tmpdir in the state', 'roles:\n  a: {tmpdir: ~/rooms/.state/a}\n', /:2: .*state folder/],
  ['nested tmpdirs', 'roles:\n  a: {tmpdir: ~/t}\n  b: {tmpdir: ~/t/b}\n', /:3: .*overlaps a's/],
  ['an unknown addressee', 'roles:\n  a: {kind: scout, next: leed}\n', /:2: .*mean "lead"/],
  ['a huge file', `# ${'x'.repeat(300_000)}`, /:1: .*256 KiB/],
] as const) {
  test(`${name} is reported with its line`, async (t) => {
    const { lines } = await inspect(t, content);
    t.is(lines.length, 1, lines.join('\n'));
    t.regex(lines[0] ?? '', expected);
  });
}

test('every problem is reported at once, prompt files included', async (t) => {
  const file = [
    'repo:',
    '  gaet: npm test',
    '  gate_max_blocks: 9',
    'prompts: {common: common.md, project: gone.md}',
    'roles:',
    '  builder:',
    '    tier: huge',
    '    prompt_text: In @@REPOS@@',
  ];
  const { lines } = await inspect(t, file.join('\n'), { 'common.md': 'Hello\n@@WHO@@' });
  const places = lines.map((line) => line.split(': ')[0]);
  t.deepEqual(places, [...[2, 3, 4, 7, 8].map((line) => `team.yaml:${line}`), 'common.md:2']);
  t.regex(lines[0] ?? '', /unknown key "repo.gaet". Did you mean "gate"/);
});

test('values stay as typed, and a key with no value is absent', async (t) => {
  const { team, lines } = await inspect(
    t,
    `repo: {gate: true, bootstrap: null, gate_timeout: 2m, copy: .env}
sessions: {claude: {wrapper: 'nice -n 5', args: [], model: null}}
roles:
  b: {env: {VERSION: 1.10, PORT: 080}, gate_on_stop: yes}
  2:
`,
  );
  t.deepEqual(lines, []);
  t.like(team.repo, { gate: 'true', bootstrap: undefined, gateTimeoutMs: 120_000, copy: ['.env'] });
  t.deepEqual(team.sessions.claude?.wrapper, ['nice', '-n', '5']);
  t.like(team.roles, [{ env: { VERSION: '1.10', PORT: '080' }, gateOnStop: true }, { name: '2' }]);
});

test("an agent file's front matter gives the summary and the model, and is never run", async (t) => {
  const { team } = await inspect(t, 'roles:\n  a: {prompt: a.md}\n  b: {prompt: b.md}\n', {
    'a.md': '---\r\ndescription: Use when: code changes\r\nmodel: opus\r\n---\r\nJudge it.\r\n',
    'b.md': '---js\nprocess.exit(1)\n---\nText',
  });
  t.like(team.roles[0], { summary: 'Use when: code changes', model: 'opus', prompt: 'Judge it.' });
  t.regex(team.roles[1]?.prompt ?? '', /process.exit/);
});

test('approval covers what runs or is allowed, and not the prompts', async (t) => {
  const digestOf = async (role: string) => {
    const { team, setting } = await inspect(t, `repo: {gate: make}\nroles:\n  a: {${role}}\n`);
    return privilegedSettingsOf(team, setting).digest;
  };
  const plain = await digestOf('');
  t.is(await digestOf('prompt_text: hello, permission_mode: plan'), plain);
  for (const power of [
    'env: {A: b}',
    'permissions: {allow: [Bash]}',
    'permission_mode: bypassPermissions',
  ]) {
    t.not(await digestOf(power), plain, power);
  }
});

test('the example team is valid, and has each kind of seat', async (t) => {
  const { setting } = await inspect(t, '');
  const { team, problems } = await inspectTeam(
    join(installRoot, 'examples/team/team.yaml'),
    setting,
  );
  t.deepEqual(problems, []);
  t.deepEqual(
    seatsOf(team).map(({ kind }) => kind),
    ['executor', 'reviewer', 'scout'],
  );
});
