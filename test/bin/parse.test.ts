import { execFileSync } from 'node:child_process';
import test from 'ava';
import { build } from 'esbuild';
import fc from 'fast-check';
import { parseWords } from '../../bin/cli/parse.ts';
import { installRoot } from '../../src/base/install.ts';
import { withSamples } from '../support/in-process.ts';
import { until } from '../support/until.ts';

const COMMAND = {
  args: ['words...'],
  flags: {
    'wait-for': { value: 'state', short: 'w' },
    repo: { value: 'path', repeats: true },
    'no-repo': {},
  },
};

const parse = (...words) => parseWords('try', COMMAND, words);

const text = fc.oneof(
  fc.string({ unit: 'grapheme' }),
  fc.constantFrom('', '"a"', "'a'", 'true', '1.10', '--', '--json', '-h', ':a', 'a\n--b=c'),
);

test('any text comes through unchanged, wherever it stands', (t) => {
  const property = fc.property(text, text, text, text, (one, two, three, last) => {
    const words = ['-w', one, '--repo', two, `--repo=${three}`, '--no-repo', '--', last];
    t.deepEqual(parse(...words), {
      args: { words: [last] },
      flags: { 'wait-for': one, repo: [two, three], 'no-repo': true, json: false, help: false },
    });
  });
  fc.assert(property);
});

test('a wrong flag is thrown as a usage error, and the process goes on', (t) => {
  for (const [line, message] of [
    ['--version', /try has no flag --version/],
    ['--waitFor x', /no flag --waitFor. Did you mean "--wait-for"/],
    ['--no-json', /no flag --no-json/],
    ['-z', /no flag -z/],
    ['--json=false', /--json takes no value/],
    ['-w', /--wait-for needs a value/],
    ['-w a --wait-for b', /--wait-for is given twice/],
  ]) {
    t.like(
      t.throws(() => parse(...line.split(' ')), { message }),
      { kind: 'usage' },
    );
  }
  t.true(parse('--help').flags.help);
});

test('ps still shows the words of a running command', async (t) => {
  const { box, rooms } = await withSamples(t);
  await rooms('tell export first');
  const { child, output } = box.start(['messages', 'export', '--follow']);
  t.teardown(() => child.kill());
  await until('the backlog', () => output.stdout.includes('first'));
  const shown = execFileSync('ps', ['-ww', '-o', 'args=', '-p', `${child.pid}`]);
  t.regex(shown.toString(), /rooms\.js messages export --follow/);
});

test('piped output has no colour, even with FORCE_COLOR', async (t) => {
  const { box } = await withSamples(t);
  const { stdout } = await box.run(['status'], { env: { FORCE_COLOR: '1' } });
  t.regex(stdout, /export/);
  t.false(stdout.includes('\x1b'));
});

test('only the dispatcher, which hooks skip, leads to meow', async (t) => {
  async function loadsMeow(external) {
    const { metafile } = await build({
      absWorkingDir: installRoot,
      entryPoints: ['bin/main.ts'],
      bundle: true,
      write: false,
      metafile: true,
      format: 'esm',
      packages: 'external',
      external,
    });
    const imports = Object.values(metafile.inputs).flatMap(({ imports }) => imports);
    return imports.some(({ path }) => path === 'meow');
  }
  t.true(await loadsMeow([]));
  t.false(await loadsMeow(['./bin/dispatch.ts']));
});
