import test from 'ava';
import type { RangeChanges } from '../../src/merging/looks/changes.ts';
import { newDependencies } from '../../src/merging/looks/dependencies.ts';
import { gateChanges } from '../../src/merging/looks/gate-files.ts';
import { testsRemoved, testsSkipped } from '../../src/merging/looks/tests.ts';
import { openShop } from '../support/shop.ts';

type Files = Record<string, string>;

function changes(before: Files, after: Files): RangeChanges {
  const linesOnlyIn = (text = '', other = '') =>
    text.split('\n').filter((line) => !other.split('\n').includes(line));
  const paths = Object.keys({ ...before, ...after }).filter((it) => before[it] !== after[it]);
  return {
    files: paths.map((path) => ({
      path,
      from: path in before ? path : undefined,
      to: path in after ? path : undefined,
      addedLines: linesOnlyIn(after[path], before[path]),
      removedLines: linesOnlyIn(before[path], after[path]),
    })),
    read: async (side, path = '') => (side === 'before' ? before : after)[path] ?? '',
  };
}

const edit = (path: string, before: string, after: string) =>
  changes({ [path]: before }, { [path]: after });

test('new dependencies are named in every ecosystem, and new versions are not', async (t) => {
  const cases: [path: string, before: string, after: string, names: string[]][] = [
    [
      'web/package.json',
      '{"dependencies":{"a":"1"}}',
      '{"devDependencies":{"a":"2","b":"1","c":"workspace:*"}}',
      ['b'],
    ],
    [
      'package.json',
      '{"dependencies":{"a":"1"}}',
      '{"dependencies":{"a":"npm:z@1"}}',
      ['a (npm:z)'],
    ],
    [
      'pyproject.toml',
      '[project]\ndependencies=["A_b>1"]',
      '[project]\ndependencies=["a-b>2"]\n[dependency-groups]\ndev=["c[x]",{include-group="d"}]',
      ['c'],
    ],
    [
      'pyproject.toml',
      '',
      '[tool.poetry.dependencies]\npython="3"\n[tool.poetry.group.x.dependencies]\nFlask="3"',
      ['flask'],
    ],
    ['requirements/dev.txt', 'a==1', '# b\n-r base.txt\na==2\nc>=1 # why', ['c']],
    [
      'setup.py',
      'setup(name="x")',
      'setup(install_requires=["a[b]>1", "c"], extras_require={"dev": ["d"]})',
      ['a', 'c', 'd'],
    ],
    [
      'setup.cfg',
      '',
      '[options]\npython_requires = >=3\ninstall_requires =\n  a\n  b>1',
      ['a', 'b'],
    ],
    [
      'Cargo.toml',
      '[dependencies]\na="1"',
      '[dependencies]\na="2"\nours={path="x"}\n[target.wasm.dev-dependencies]\nb={version="1"}',
      ['b'],
    ],
    [
      'go.mod',
      'require a.io/a v1.0.0',
      'module x.io/x\ngo 1.22\nrequire (\n\ta.io/a v1.1.0\n\tb.io/b v0.1.0\n\tc.io/c v1.0.0 // indirect\n)',
      ['b.io/b'],
    ],
    ['.gitmodules', '', '[submodule "x"]\n\turl = ../x.git', ['../x.git']],
  ];
  for (const [path, before, after, names] of cases) {
    t.deepEqual(await newDependencies(edit(path, before, after)), { names, unread: [] }, path);
  }
  t.like(await newDependencies(edit('package.json', '{}', '{')), { unread: ['package.json'] });
});

test('removed and skipped tests are found in every language, and renamed or moved ones are not', (t) => {
  const cases = [
    ['src/a.test.ts', "test('a', () => {", "test('b', () => {", "test.skip('a', () => {"],
    ['tests/test_a.py', 'def test_a():', 'def test_b():', '@pytest.mark.skip\ndef test_a():'],
    ['a_test.go', 'func TestA(t *T) {', 'func TestB(t *T) {', 'func TestA(t *T) {\nt.Skip("x")'],
    ['src/lib.rs', '#[test]\nfn a() {', '#[test]\nfn b() {', '#[test]\n#[ignore]\nfn a() {'],
  ] as const;
  for (const [path, original, renamed, skipped] of cases) {
    const found = ({ files }: RangeChanges) => [testsRemoved(files), testsSkipped(files)];
    t.deepEqual(found(edit(path, original, '')), [[path], []]);
    t.deepEqual(found(changes({ [path]: original }, {})), [[path], []]);
    t.deepEqual(found(edit(path, original, skipped)), [[], [path]]);
    t.deepEqual(found(edit(path, original, renamed)), [[], []]);
    t.deepEqual(found(changes({ [path]: original }, { [`x/${path}`]: original })), [[], []]);
  }
});

test('the gate has changed only when something that it runs has', async (t) => {
  const scripts = {
    test: 'npm run lint && node scripts/run.js',
    lint: 'eslint index.js',
    docs: 'a',
  };
  const manifest = (more: object) => JSON.stringify({ scripts: { ...scripts, ...more } });
  const repo = {
    'package.json': manifest({}),
    Makefile: 'test: unit\nunit:\n\t@./ci/unit.sh\nserve:\n\tpython app.py',
    justfile: 'check:\n  cargo test',
    'pyproject.toml': '[project]',
  };
  const cases: [gate: string, edits: Files, names: string[]][] = [
    ['npm test', { 'package.json': manifest({ docs: 'b' }), 'index.js': '', Makefile: '' }, []],
    ['pnpm test', { 'package.json': manifest({ lint: 'true' }) }, ['package.json (scripts.lint)']],
    [
      'yarn test',
      { 'package.json': manifest({ pretest: 'x' }) },
      ['package.json (scripts.pretest)'],
    ],
    [
      'bun run test',
      { 'scripts/run.js': '', 'jest.config.js': '' },
      ['scripts/run.js', 'jest.config.js'],
    ],
    ['make test', { 'ci/unit.sh': '', 'app.py': '' }, ['ci/unit.sh']],
    ['make test', { Makefile: 'test:' }, ['Makefile']],
    ['just check', { justfile: 'check:' }, ['justfile']],
    [
      'uv run pytest',
      { 'pyproject.toml': '[tool.pytest.ini_options]\naddopts="-k no"' },
      ['pyproject.toml (pytest)'],
    ],
    ['node --check a.js && node --test a.test.js', { 'a.js': '', 'a.test.js': '' }, []],
  ];
  for (const [gate, edits, names] of cases) {
    t.deepEqual(await gateChanges(changes(repo, { ...repo, ...edits }), gate), names, gate);
  }
});

test('a land card is short for clean work, and has all there is to know of the rest', async (t) => {
  const files = { 'gate.sh': 'true', 'my é.test.js': "test('a')\ntest('b')\n" };
  const shop = await openShop(t, { team: 'repo: {gate: sh gate.sh}', files });
  const done = (id: string, ...words: string[]) =>
    shop.rooms('done', 'shop', id, '--tick=all', '--next=none (last)', ...words);
  await shop.finish({ 'a.txt': 'a\n' }, { title: 'Add a' });
  await done('T01', '--done=There is an a.', '--unverified=none');
  await shop.rooms('merge', 'shop', 'T01');
  await shop.rooms('land', 'shop');
  t.deepEqual(
    (await shop.rooms('inbox'))
      .split('\n')
      .slice(1, 5)
      .map((line) => line.trim()),
    [
      'There is an a.',
      '✓ 1 file, +1 −0. The gate `sh gate.sh` passed.',
      '· T01: Add a · not reviewed',
      'a  Merge it now',
    ],
  );

  await shop.finish({
    'gate.sh': 'exit 0',
    'my é.test.js': "test.skip('a')\n",
    '.github/workflows/ci.yml': '',
    'package.json': '{"dependencies": {"left-pad": "1"}}',
  });
  await shop.rooms('review', 'shop', 'T02', '--accept');
  await shop.rooms('merge', 'shop', 'T02');
  const summary = 'Unverified: only a word # here\n## Answer';
  await shop.rooms('land', 'shop', '--summary', summary);
  shop.commit(shop.repo, { 'hotfix.txt': '' });
  await shop.rooms('land', 'shop');
  await shop.rooms('review', 'shop', 'T01', '--changes', 'Too late');
  const [card] = await shop.json('inbox');
  t.like(card, { id: 'D03', report: { summary, gate: 'sh gate.sh' } });
  t.deepEqual(card.report.looks, [
    { kind: 'tests_removed', names: ['my é.test.js'] },
    { kind: 'tests_skipped', names: ['my é.test.js'] },
    { kind: 'gate_changed', names: ['gate.sh'] },
    { kind: 'ci_changed', names: ['.github/workflows/ci.yml'] },
    { kind: 'new_dependencies', names: ['left-pad'] },
  ]);
  t.regex(
    await shop.rooms('inbox'),
    /! T01: .*changes asked by the owner: Too late\n.*✓ T02: .*accepted/,
  );

  // As an earlier release stored it.
  await shop.set('D03', { report: '' });
  t.regex(await shop.rooms('inbox'), /New dependencies: left-pad/);
});
