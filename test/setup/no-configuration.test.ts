// From a repo with real dependencies and no configuration, to a bad change that is sent back.
// The packages are made here, and each package manager is told to stay offline.
import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import test from 'ava';
import { installRoot } from '../../src/base/install.ts';
import { Sandbox } from '../support/sandbox.ts';
import { openShop } from '../support/shop.ts';

type Files = Record<string, string>;

type Kind = {
  /** Writes the repo, whose test passes only while `code` gives a total of 4. */
  make(box: Sandbox, repo: string): void;
  code(total: string): Files;
};

const OFFLINE = {
  npm_config_offline: 'true',
  npm_config_audit: 'false',
  npm_config_update_notifier: 'false',
  PIP_NO_INDEX: '1',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
};

function write(box: Sandbox, folder: string, files: Files) {
  for (const [name, text] of Object.entries(files)) box.write(join(folder, name), text);
}

function sh(box: Sandbox, cwd: string, command: string) {
  execFileSync('sh', ['-c', command], { cwd, env: box.env, stdio: 'pipe' });
}

function packDouble(box: Sandbox, repo: string) {
  write(box, join(box.root, 'package'), {
    'package.json': '{"name": "double", "version": "1.0.0"}',
    'index.js': 'module.exports = (number) => number * 2;',
  });
  sh(box, box.root, `tar -czf ${repo}/double.tgz package`);
  write(box, repo, {
    '.gitignore': 'node_modules\n',
    'test.js': "require('assert').equal(require('./total.js'), 4, 'wrong total');",
  });
}

const javascript = (total: string) => ({
  'total.js': `const double = require('double');\nmodule.exports = ${total};\n`,
});

const withLockFrom = (lock: string): Kind => ({
  code: javascript,
  make(box, repo) {
    packDouble(box, repo);
    const manifest = {
      scripts: { test: 'node test.js' },
      dependencies: { double: 'file:double.tgz' },
    };
    write(box, repo, { 'package.json': JSON.stringify(manifest) });
    sh(box, repo, lock);
  },
});

const KINDS: Record<string, Kind> = {
  npm: withLockFrom('npm install --package-lock-only'),
  pnpm: withLockFrom('pnpm install --lockfile-only'),
  make: {
    code: javascript,
    make(box, repo) {
      packDouble(box, repo);
      const unpack = 'mkdir -p node_modules/double && tar -xzf double.tgz -C node_modules/double';
      write(box, repo, {
        Makefile: `deps:\n\t${unpack} --strip-components 1\ncheck:\n\tnode test.js\n`,
      });
    },
  },
  Python: {
    code: (total) => ({ 'total.py': `from double import double\ntotal = ${total}\n` }),
    make(box, repo) {
      const info = 'double-1.0.dist-info';
      write(box, join(box.root, 'wheel'), {
        'double.py': 'def double(number): return number * 2\n',
        [`${info}/METADATA`]: 'Metadata-Version: 2.1\nName: double\nVersion: 1.0\n',
        [`${info}/WHEEL`]: 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
        [`${info}/RECORD`]: '',
      });
      const zip = `python3 -m zipfile -c ${repo}/double-1.0-py3-none-any.whl double.py ${info}`;
      sh(box, join(box.root, 'wheel'), zip);
      write(box, repo, {
        '.gitignore': '__pycache__\n',
        'requirements.txt': '--find-links .\ndouble==1.0\n',
        'tests/test_total.py': [
          'import unittest',
          'from total import total',
          'class Total(unittest.TestCase):',
          "    def test_total(self): self.assertEqual(total, 4, 'wrong total')",
        ].join('\n'),
      });
    },
  },
};

for (const [name, { make, code }] of Object.entries(KINDS)) {
  test.serial(
    `${name}: after one yes a worker's tests run, and a bad change is sent back`,
    async (t) => {
      const box = new Sandbox(t);
      const PATH = `${box.env.PATH}:${join(installRoot, 'node_modules/.bin')}`;
      Object.assign(box.env, OFFLINE, { PATH });
      const shop = await openShop(t, { box, files: code('double(2)') });
      make(box, shop.repo);
      shop.git('add', '.');
      shop.git('commit', '-m', 'Add the tests');
      const { gate } = await shop.json('setup', '--yes');

      const { worktree } = await shop.finish(code('double(1) + 2'));
      const ran = spawnSync('sh', ['-c', gate], { cwd: worktree, env: box.env, encoding: 'utf8' });
      t.is(ran.status, 0, ran.stderr);
      shop.commit(worktree, code('double(30)'));
      await t.throwsAsync(shop.rooms('merge', 'shop', 'T01'));
      t.is((await shop.fields('T01')).state, 'doing');
      t.regex((await shop.messagesTo('t01')).join(), /wrong total/);
      t.is(box.git(worktree, 'status', '--porcelain'), '');
    },
  );
}
