import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { repoOf } from '../../src/workspace/repo.ts';
import { Sandbox } from '../support/sandbox.ts';

test('subfolders, symlinks and linked worktrees are the same repo', async (t) => {
  const box = new Sandbox(t);
  const repo = box.repo('my "shop" 店');
  const [link, linked] = [join(box.root, 'link'), join(box.root, 'linked')];
  symlinkSync(repo, link);
  box.git(repo, 'worktree', 'add', linked);
  for (const path of [repo, box.folder('my "shop" 店/src'), link, linked, join(repo, '.git')]) {
    t.is(await repoOf(path), repo, path);
  }
});

test('a folder that is no repo is refused with the fix', async (t) => {
  const box = new Sandbox(t);
  await t.throwsAsync(repoOf(box.user), { message: /is not a git repo. Run `git init`/ });
});
