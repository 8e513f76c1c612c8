import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import test, { type ExecutionContext } from 'ava';
import { build, type Plugin } from 'esbuild';
import { makeBundle } from '../../scripts/bundle/make.js';
import { leaveOut, loadAtFirstCall, patchFiles } from '../../scripts/bundle/plugins.js';
import { installRoot } from '../../src/base/install.ts';
import { Sandbox } from '../support/sandbox.ts';

/** Bundles and runs a program that uses the package `greet`. */
async function runWith(t: ExecutionContext, plugin: Plugin, extraExports = '') {
  const box = new Sandbox(t);
  const folder = join(box.root, 'node_modules/greet');
  box.write(join(folder, 'package.json'), '{"type": "module", "exports": "./index.js"}');
  box.write(
    join(folder, 'index.js'),
    `globalThis.log?.('loaded'); export default () => 'hello'; ${extraExports}`,
  );
  const contents = "import greet from 'greet'; log('started'); log(greet());";
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: box.root },
    bundle: true,
    write: false,
    banner: { js: 'globalThis.log = console.log;' },
    plugins: [plugin],
    logLevel: 'silent',
  });
  const { stdout } = spawnSync(process.execPath, { input: outputFiles[0]?.text, encoding: 'utf8' });
  return stdout.trim().split('\n');
}

const patch = (file: string, find: string) => patchFiles([{ file, find, replace: () => 'bye' }]);

test('a patch changes the text of a dependency', async (t) => {
  t.deepEqual(await runWith(t, patch('greet/index.js', 'hello')), ['loaded', 'started', 'bye']);
});

test('a lazy package loads at its first call', async (t) => {
  t.deepEqual(await runWith(t, loadAtFirstCall(['greet'])), ['started', 'loaded', 'hello']);
});

test('a rule that no longer applies fails the build, and is named', async (t) => {
  const cases: [Plugin, string][] = [
    [patch('greet/index.js', 'howdy'), 'greet/index.js no longer contains "howdy"'],
    [patch('greet/old.js', 'hello'), 'Nothing imports greet/old.js'],
    [loadAtFirstCall(['gone']), 'Nothing imports gone'],
    [loadAtFirstCall(['greet']), 'greet/index.js is not a function'],
    [leaveOut([/^gone$/]), 'Nothing imports /^gone$/'],
  ];
  for (const [plugin, cause] of cases) {
    await t.throwsAsync(runWith(t, plugin, 'export const limit = 1;'), {
      message: (text) => text.includes(`${cause}. Update or remove its rule in scripts/bundle/`),
    });
  }
});

/** A copy of the quick bundle in which each module prints its path as it is initialised. */
async function tracedBundle(box: Sandbox) {
  const code = readFileSync(join(await makeBundle(), 'quick.js'), 'latin1');
  const moduleStart = /("[^"\n]+\.[cm]?[jt]sx?")\s*\([\w,\s]*\)\s*\{/g;
  box.write(join(box.root, 'quick.js'), code.replace(moduleStart, '$&console.error($1);'));
  const runner = JSON.stringify(join(installRoot, 'scripts/bundle/run.cjs'));
  const launcher = box.write(join(box.root, 'run.cjs'), `require(${runner}).runBundle(__dirname);`);
  const env = { ...box.env, ROOMS_ROOM: 'demo', ROOMS_MEMBER: 'lead' };
  return (...args: string[]) =>
    spawnSync(process.execPath, [launcher, ...args], { env, input: '{}', encoding: 'utf8' });
}

test('the quick bundle holds no front end', async (t) => {
  const code = readFileSync(join(await makeBundle(), 'quick.js'), 'latin1');
  t.regex(code, /"bin\/dispatch\.ts"/);
  t.notRegex(code, /"(tui|web|demo|node_modules\/(ink|react|hono))\/[^"]+"\s*\(/);
});

test('log, status and hooks initialise no package that they do not use', async (t) => {
  const box = new Sandbox(t);
  await box.rooms('new', 'demo', 'A demo', '--no-repo');
  await box.rooms('add', 'demo', 'An item');
  const run = await tracedBundle(box);
  const unused = ['chokidar', 'simple-git', 'gray-matter', 'string-width', 'marked'];
  const cases: [string[], string[]][] = [
    [['log', 'demo', 'T01', 'Begun'], unused],
    [['status'], unused],
    [
      ['hook', 'stop'],
      [...unused, 'meow'],
    ],
  ];
  for (const [args, packages] of cases) {
    const { status, stderr } = run(...args);
    t.is(status, 0, stderr);
    t.regex(stderr, /src\/base\//);
    t.deepEqual(
      packages.filter((name) => stderr.includes(`node_modules/${name}/`)),
      [],
      args.join(' '),
    );
  }
});

test("a command's compiled code is kept, used again, and replaced when it is spoilt", async (t) => {
  const box = new Sandbox(t);
  const run = await tracedBundle(box);
  run('status');
  const [name = ''] = readdirSync(box.root).filter((file) => file.endsWith('.status'));
  const cache = join(box.root, name);
  const { ino } = statSync(cache);
  run('status');
  t.is(statSync(cache).ino, ino);

  box.write(cache, 'spoilt');
  t.is(run('status').status, 0);
  t.true(statSync(cache).size > 1000);
});
