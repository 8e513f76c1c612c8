import { existsSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { readNotices } from '../../src/snapshot/notices.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { commitDuty } from '../../src/sweep/commit.ts';
import { inProcess, withRoom } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';

test("the owner's unfinished merge in the home is left alone, with a lasting warning", async (t) => {
  const { box, home, rooms, contextOf } = await withRoom(t);
  await rooms('sweep');
  const head = box.git(box.home, 'rev-parse', 'HEAD');
  box.write(join(box.home, '.git/MERGE_HEAD'), `${head}\n`);
  await rooms('add shop One');
  await rooms('sweep');
  const snapshot = await readSnapshot(home);
  const pass = { context: contextOf(), snapshot, byHand: false, wokeUp: false };
  await t.throwsAsync(commitDuty().run(pass), { message: /A merge is under way/ });
  t.is(box.git(box.home, 'rev-parse', 'HEAD'), head);
  t.regex(readNotices(home).join(), /A merge is under way/);

  rmSync(join(box.home, '.git/MERGE_HEAD'));
  await rooms('sweep');
  t.not(box.git(box.home, 'rev-parse', 'HEAD'), head);
  t.deepEqual(readNotices(home), []);
});

test('a deleted home is not made again when the state folder is elsewhere', async (t) => {
  const box = new Sandbox(t);
  box.env.CLAUDE_ROOMS_STATE = `${box.home}-state`;
  const { rooms } = await inProcess(t, box);
  await rooms('new shop Shop --no-repo');
  rmSync(box.home, { recursive: true });
  await rooms('sweep');
  t.false(existsSync(box.home));
});

test('what a global ignore or a symlink would leave out is committed, or warned of', async (t) => {
  const box = new Sandbox(t);
  const ignore = box.write(join(box.root, 'ignore'), 'notes/\n*.jsonl\n.env\n');
  box.env.GIT_CONFIG_GLOBAL = box.write(join(box.root, 'config'), `[core]\nexcludesFile=${ignore}`);
  const { home, rooms } = await inProcess(t, box);
  for (const room of ['shop', 'away']) await rooms(`new ${room} Room --no-repo`);
  await rooms('tell shop Hello');
  for (const name of ['[a].md', 'key.pem', '.env'])
    box.write(join(box.home, 'shop/notes', name), 'x');
  renameSync(join(box.home, 'away'), join(box.root, 'away'));
  symlinkSync(join(box.root, 'away'), join(box.home, 'away'));
  await rooms('sweep');
  const committed = box.git(box.home, 'ls-tree', '-r', '--name-only', 'HEAD');
  t.regex(committed, /^shop\/.*\.jsonl$/m);
  t.deepEqual(committed.match(/notes\/.*/g), ['notes/[a].md']);
  t.regex(readNotices(home).join(), /leaves out away, .*leaves out shop\/notes\/key.pem, /);

  box.write(join(box.home, '.gitignore'), '.state/\n*.pem\naway\n');
  await rooms('sweep');
  t.deepEqual(readNotices(home), []);
});
