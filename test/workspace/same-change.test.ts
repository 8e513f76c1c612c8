import { execFileSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import test from 'ava';
import { isSameChange } from '../../src/workspace/same-change.ts';
import { openShop } from '../support/shop.ts';

test('the same line in another place is another change', async (t) => {
  const { box, repo, commit, git } = await openShop(t);
  const on = (parent: string, words: string) => {
    git('checkout', '-q', '--detach', parent);
    return commit(repo, { steps: `${words.replaceAll(' ', '\n')}\n` });
  };
  const change = (baseCommit: string, words: string) => ({
    baseCommit,
    commit: on(baseCommit, words),
  });
  const start = on('main', 'open read pay close');
  const seen = change(start, 'open read check pay close');
  const isSame = (base: string, words: string) => isSameChange(repo, seen, change(base, words));

  const apart = on(start, 'log open read pay close');
  t.true(await isSame(apart, 'log open read check pay close'));
  t.false(await isSame(apart, 'log open read pay check close'));

  const conflicting = on(start, 'open read log pay close');
  t.true(await isSame(conflicting, 'open read log check pay close'));
  t.true(await isSame(conflicting, 'open read check log pay close'));
  t.false(await isSame(conflicting, 'open read log pay check close'));

  // A git before 2.38 has no `merge-tree --write-tree`.
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const script = `#!/bin/sh\ncase "$*" in *--write-tree*) exit 128 ;; esac\nexec '${real}' "$@"\n`;
  const old = box.write(join(box.root, 'old/git'), script, 0o755);
  process.env.PATH = `${dirname(old)}:${process.env.PATH}`;
  t.false(await isSame(apart, 'log open read pay check close'));
  t.false(await isSame(apart, 'log open read check pay close'));
  git('checkout', '-q', '--detach', start);
  t.true(await isSame(commit(repo, { other: 'x' }), 'open read check pay close'));
});
