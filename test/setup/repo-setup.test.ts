// Finding a repo's bootstrap and gate, and the owner's answer.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { cardFor } from '../../src/agents/common/permission.ts';
import { answerHook } from '../../src/hooks/answer.ts';
import { promptOpened } from '../../src/hooks/permission.ts';
import { adoptConversation } from '../../src/launch/adopt.ts';
import { workerSpec } from '../../src/launch/member-spec.ts';
import { newMember } from '../../src/sessions/new-member.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import type { RoomDuty } from '../../src/sweep/duty.ts';
import { lateSetUpDuty } from '../../src/sweep/late-set-up.ts';
import { detectSetup } from '../../src/team/detect/detect.ts';
import { runDuty } from '../support/duties.ts';
import { inProcess, lead } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';
import { openShop } from '../support/shop.ts';

type Files = Record<string, string>;

const TESTED = '{"scripts": {"test": "node --test"}}';
const node = (files: Files): Files => ({ 'package.json': TESTED, ...files });
const PROJECT = '[project]\nname = "shop"\n';
const VENV = 'python3 -m venv .venv';
const PIP = '.venv/bin/python -m pip install';
const LOOSE = 'npm install --no-package-lock';

const REPOS: [files: Files, bootstrap?: string, gate?: string][] = [
  [{ 'notes.md': '' }],
  [node({ 'package-lock.json': '' }), 'npm ci', 'npm test'],
  [node({ 'package-lock.json': '', '.gitignore': '*-lock.json' }), LOOSE, 'npm test'],
  [{ 'package.json': `\ufeff${TESTED}\r\n` }, LOOSE, 'npm test'],
  [{ 'package.json': '{"scripts": {"test": "echo no test specified && exit 1"}}' }, LOOSE],
  [{ 'package.json': '{"scripts": {"check": "tsc"}}' }, LOOSE, 'npm run check'],
  [{ 'package.json': '[1, oops' }, LOOSE],
  [
    { 'package.json': '{"workspaces": ["a"]}', 'a/package.json': TESTED },
    LOOSE,
    'npm test --workspaces --if-present',
  ],
  [node({ 'pnpm-lock.yaml': '' }), 'pnpm install --frozen-lockfile', 'pnpm test'],
  [
    { 'package.json': '{"packageManager": "pnpm@9.0.0"}', 'package-lock.json': '' },
    'pnpm install --no-lockfile',
  ],
  [node({ 'yarn.lock': '' }), 'yarn install --frozen-lockfile', 'yarn test'],
  [node({ 'yarn.lock': '', '.yarnrc.yml': '' }), 'yarn install --immutable', 'yarn test'],
  [node({ 'bun.lock': '' }), 'bun install --frozen-lockfile', 'bun run test'],
  [
    { 'package.json': '{}', 'bun.lockb': '', 'a.test.ts': '' },
    'bun install --frozen-lockfile',
    'bun test',
  ],
  [
    { 'pyproject.toml': `${PROJECT}[dependency-groups]\ndev = ["pytest"]`, 'uv.lock': '' },
    'uv sync --locked',
    'uv run pytest',
  ],
  [
    { 'pyproject.toml': '[tool.poetry.group.dev.dependencies]\r\npytest = "*"\r\n' },
    'poetry install',
    'poetry run pytest',
  ],
  [
    {
      'pyproject.toml': `${PROJECT}optional-dependencies.test = ["pytest"]`,
      '.gitignore': '.venv/\n',
    },
    `${VENV} && ${PIP} -e '.[test]'`,
    '.venv/bin/python -m pytest',
  ],
  [
    { 'requirements.txt': 'flask', 'tests/test_a.py': 'import unittest' },
    `${VENV} && echo '*' > .venv/.gitignore && ${PIP} -r requirements.txt`,
    '.venv/bin/python -m unittest discover -s tests',
  ],
  [{ 'pyproject.toml': '[tool.ruff]' }],
  [{ 'Cargo.toml': '[package]' }, 'cargo fetch', 'cargo test'],
  [{ 'Cargo.toml': '[workspace]' }, 'cargo fetch', 'cargo test --workspace'],
  [{ 'go.mod': '' }, 'go mod download', 'go test ./...'],
  [{ Makefile: 'deps:\n\ttrue\nall test: a\n\ttrue' }, 'make deps', 'make test'],
  [{ Makefile: '.PHONY: test\ntest := 1\ninstall:\nunit-test:\ncheck:' }, undefined, 'make check'],
  [{ justfile: 'test *args:\r\n  true' }, undefined, 'just test'],
  [{ Justfile: 'test name:\n  true\n@check: lint\n  true' }, undefined, 'just check'],
  [{ 'go.mod': '', Makefile: 'test:' }, 'go mod download', 'make test'],
  [
    node({ '.gitmodules': '', 'go.mod': '' }),
    `git submodule update --init --recursive && ${LOOSE} && go mod download`,
    'npm test && go test ./...',
  ],
  [
    { 'api/go.mod': '', 'my web/package.json': TESTED, 'examples/a/go.mod': '' },
    `(cd api && go mod download) && (cd './my web' && ${LOOSE})`,
    `(cd api && go test ./...) && (cd './my web' && npm test)`,
  ],
];

test('each kind of repo is recognised from its files', async (t) => {
  const box = new Sandbox(t);
  const repo = box.repo();
  for (const [files, bootstrap, gate] of REPOS) {
    for (const name of readdirSync(repo).filter((each) => each !== '.git')) {
      rmSync(join(repo, name), { recursive: true });
    }
    rmSync(join(repo, '.git/index'));
    for (const [name, text] of Object.entries(files)) box.write(join(repo, name), text);
    box.git(repo, 'add', '--all');
    t.deepEqual(await detectSetup(repo), { bootstrap, gate }, Object.keys(files).join());
  }
});

const MAKEFILE = 'deps:\n\ttouch ../bootstrapped\ntest:\n\ttouch ../gated\n';
const shown = ({ bootstrap, gate, approved }: Record<string, unknown>) => [
  bootstrap,
  gate,
  approved,
];

test('nothing runs or is asked before a yes, and the land card says how to check', async (t) => {
  const shop = await openShop(t, { files: { Makefile: MAKEFILE } });
  const ran = () => ['bootstrapped', 'gated'].map((name) => existsSync(join(shop.box.root, name)));
  t.deepEqual(shown(await shop.json('setup')), ['make deps', 'make test', false]);
  await shop.finish({ 'a.txt': 'a' });
  await shop.rooms('merge', 'shop', 'T01');
  t.deepEqual([ran(), await shop.json('inbox')], [[false, false], []]);
  await shop.rooms('land', 'shop');
  t.regex(await shop.rooms('show', 'shop', 'D01'), /nothing was checked.*`rooms setup`/);

  t.deepEqual(shown(await shop.json('setup', '--yes')), ['make deps', 'make test', true]);
  t.regex(await shop.rooms('land', 'shop'), /D02.*`make test` passed/);
  t.deepEqual([ran(), shop.git('status', '--porcelain')], [[true, true], '']);
});

test('a yes reaches a worker that is already running, once, and so does a correction', async (t) => {
  const shop = await openShop(t);
  const { context } = shop;
  const { home } = context;
  const { worktree } = await shop.finish({ 'a.txt': 'a' });
  await shop.set('T01', { state: 'doing' });
  const env = { ...home.env, CLAUDE_PID: String(process.pid) };
  await answerHook({ ...home, env }, 'start', { session_id: 'talk' });
  await adoptConversation(
    context,
    newMember(home, { room: 'shop', name: 't01' }, 'worker'),
    'talk',
  );
  async function sweep(duty: RoomDuty) {
    const snapshot = await readSnapshot(home);
    await runDuty(duty, { context, snapshot, byHand: true, wokeUp: false });
  }
  const running = lateSetUpDuty();
  for (const bootstrap of ['echo one >> ran', 'echo two >> ran; false']) {
    await shop.rooms('setup', '--bootstrap', bootstrap, '--gate', 'npm test');
    for (const duty of [running, lateSetUpDuty()]) await sweep(duty);
  }
  t.is(shop.read(worktree, 'ran'), 'one\ntwo\n');
  const [ran = '', failed = '', ...more] = await shop.messagesTo('t01');
  t.regex(ran, /has run in your worktree.*gate: npm test/);
  t.regex(failed, /It failed in your worktree. The bootstrap `echo two/);
  t.deepEqual(more, []);

  const suggested = [
    { type: 'addRules', rules: [{ toolName: 'Bash', ruleContent: 'npm test *' }] },
  ];
  async function answerTo(command: string) {
    const call = { tool_name: 'Bash', tool_input: { command }, permission_suggestions: suggested };
    const caller = { conversation: 'talk', pid: process.pid, hookPid: process.pid };
    const card = cardFor({ ...call, cwd: worktree } as never, true);
    return (await promptOpened(context, { ...card, ...caller, call: command, inSubagent: false }))
      .answer;
  }
  t.deepEqual(await answerTo('npm test | tail -n 5'), { key: 'a' });
  t.is(await answerTo('npm test && rm a.txt'), undefined);
});

test('an answer can be corrected or declined, and a team file wins over it', async (t) => {
  const shop = await openShop(t, { files: { Makefile: MAKEFILE } });
  const setup = async (...flags: string[]) => shown(await shop.json('setup', ...flags));
  t.deepEqual(await setup('--none'), [null, null, false]);
  t.deepEqual(await setup('--gate', 'true'), ['make deps', 'true', true]);
  t.deepEqual(await setup('--bootstrap', ''), [null, 'true', true]);
  t.deepEqual(await setup('--yes'), [null, 'true', true]);
  await t.throwsAsync(setup('--none', '--yes'), { message: /Give it alone/ });
  await t.throwsAsync(setup('--gate', 'a\nb'), { message: /one line/ });

  shop.box.write(shop.teamFile, 'max_turns: 3');
  await t.notThrowsAsync(workerSpec(shop.context, { room: 'shop', item: await shop.add() }));
  shop.box.write(shop.teamFile, 'repo: {gate: make lint}');
  t.deepEqual(await setup('--yes'), [null, 'make lint', false]);
  await shop.rooms('check', '--approve');
  t.deepEqual(await setup('--bootstrap', 'make'), ['make', 'make lint', true]);
});

test("an agent's setup raises one card, whose yes keeps what it showed", async (t) => {
  const { box, as, rooms, json, rewrite } = await inProcess(t);
  box.write(join(box.repo(), 'Makefile'), MAKEFILE);
  await t.throwsAsync(as({ kind: 'outside' })('setup --yes'), { message: /Only the owner/ });
  await rooms('new shop Shop');
  const asLead = as(lead('shop'));
  t.regex(await asLead('setup'), /D01 asks the owner/);
  t.regex(await asLead('setup --yes'), /D01 asks the owner/);
  await t.throwsAsync(asLead('answer shop D01 a --quote yes'), { message: /Only the owner/ });
  t.false((await json('setup')).approved);
  await rooms('answer shop D01 b');
  t.regex(await asLead('setup'), /Declined/);

  const gate = `"./check" --all: [a, b] # 'c' \\ <b>`;
  await asLead('setup --gate', gate);
  await rooms('answer shop D02 a');
  t.deepEqual(shown(await json('setup')), ['make deps', gate, true]);

  await asLead('setup --gate true');
  rewrite('shop', 'D03', (text) => text.replace(/^gate: .*/m, 'gate: other'));
  await t.throwsAsync(rooms('answer shop D03 a'), { message: /was edited/ });
  await rooms('setup --yes');
  t.deepEqual([await json('inbox'), (await json('setup')).gate], [[], gate]);
});
