import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { readNotices } from '../../src/snapshot/notices.ts';
import { readSnapshot } from '../../src/snapshot/snapshot.ts';
import { commitDuty } from '../../src/sweep/commit.ts';
import { DutyRunner } from '../../src/sweep/duty-runner.ts';
import { inProcess, withRoom } from '../support/in-process.ts';
import { Sandbox } from '../support/sandbox.ts';

async function pass(context, byHand) {
  const snapshot = await readSnapshot(context.home);
  await new DutyRunner(commitDuty()).start({ context, snapshot, byHand, wokeUp: false });
}

test("the owner's unfinished merge in the home is left alone, with a lasting warning", async (t) => {
  const { box, home, rooms, contextOf } = await withRoom(t);
  await pass(contextOf(), true);
  const head = box.git(box.home, 'rev-parse', 'HEAD');
  box.write(join(box.home, '.git/MERGE_HEAD'), `${head}\n`);
  await rooms('add shop One');
  await pass(contextOf(), true);
  await pass(contextOf(), false);
  t.is(box.git(box.home, 'rev-parse', 'HEAD'), head);
  t.regex(readNotices(home).join(), /merge or rebase is under way/);

  rmSync(join(box.home, '.git/MERGE_HEAD'));
  await pass(contextOf(), true);
  t.not(box.git(box.home, 'rev-parse', 'HEAD'), head);
  t.deepEqual(readNotices(home), []);
});

test('a deleted home is not made again when the state folder is elsewhere', async (t) => {
  const box = new Sandbox(t);
  box.env.CLAUDE_ROOMS_STATE = `${box.home}-state`;
  const { rooms, contextOf } = await inProcess(t, box);
  await rooms('new shop Shop --no-repo');
  rmSync(box.home, { recursive: true });
  await pass(contextOf(), true);
  t.false(existsSync(box.home));
});
