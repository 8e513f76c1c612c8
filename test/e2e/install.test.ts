// The package as users get it: from a tarball and from a git URL, far from this checkout.
import { execFile } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import test from 'ava';
import { installRoot } from '../../src/base/install.ts';
import { withClaude } from '../support/claude.ts';
import { bash, say } from '../support/model.ts';
import { Terminal } from '../support/terminal.ts';
import { until } from '../support/until.ts';

const execute = promisify(execFile);

/** With the developer's own npm settings and cache, since it needs the registry. */
async function npm(cwd, ...args) {
  const quiet = ['--loglevel=error', '--no-audit', '--no-fund', '--prefer-offline'];
  const own = Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle)_/.test(name),
  );
  return (await execute('npm', [...args, ...quiet], { cwd, env: Object.fromEntries(own) })).stdout;
}

const SOURCES = {
  async tarball(box) {
    const name = await npm(installRoot, 'pack', '--pack-destination', box.root);
    return join(box.root, name.trim());
  },
  async 'git URL'(box) {
    const copy = box.repo('source');
    const { stdout } = await execute('git', ['ls-files', '-z', '-co', '--exclude-standard'], {
      cwd: installRoot,
    });
    const files = stdout.split('\0').filter((file) => file && existsSync(join(installRoot, file)));
    for (const file of files) cpSync(join(installRoot, file), join(copy, file));
    box.git(copy, 'add', '.');
    box.git(copy, 'commit', '-m', 'Copy');
    return `git+file://${copy}`;
  },
};

for (const [name, source] of Object.entries(SOURCES)) {
  test.serial(
    `installed from a ${name}, commands, spawning, the dashboard and the page work`,
    async (t) => {
      const { box, model, repo } = await withClaude(t);
      const prefix = box.folder('global tools');
      await npm(box.root, 'install', '--global', '--prefix', prefix, await source(box));
      const command = join(prefix, 'bin/rooms');
      const rooms = (...args) => execute(command, args, { cwd: repo, env: box.env });

      await rooms('new', 'export', 'JSON export');
      await rooms('add', 'export', 'Write it', '--acc', 'It works', '--in', 'README.md');
      const worker = model.agent('export/t01');
      worker.script(
        bash('rooms done . T01 --tick all --done yes --next "none (last)"'),
        say('Done.'),
      );
      await rooms('spawn', 'export', 'T01');
      await until('the report', async () =>
        (await rooms('show', 'export', 'T01')).stdout.includes('state: done'),
      );

      await rooms('ask', 'export', 'Is it good?', '--premise');
      const dashboard = new Terminal([command], { env: box.env, cwd: repo });
      t.teardown(() => dashboard.close());
      await dashboard.shows('Is it good?');

      const server = new Terminal([command, 'serve', '--port', '0'], { env: box.env, cwd: repo });
      t.teardown(() => server.close());
      const [address] = await until('the address', () =>
        /http:\/\/127\.0\.0\.1:\d+\//.exec(server.screen),
      );
      t.regex(await (await fetch(address)).text(), /<script/);
    },
  );
}
