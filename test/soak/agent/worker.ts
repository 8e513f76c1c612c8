// A worker that goes by its item and its worktree alone, so a restarted one carries on.
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { git, tryGit } from '../../../src/base/git.ts';
import { itemIn } from '../../../src/room/room.ts';
import { uniqueText } from '../journal.ts';
import type { Part } from './part.ts';

export const ONE_MORE_STEP = 'Take one more step';

export async function work(part: Part): Promise<void> {
  const id = part.agent.member.toUpperCase();
  const item = itemIn((await part.agent.look()).room, id);
  if (item?.state !== 'todo' && item?.state !== 'doing') return;

  await clearOwnGitLocks();
  const steps = part.settings.steps + Number(item.doc.text.includes(ONE_MORE_STEP));
  for (let step = 1; step <= steps; step++) {
    const file = `${id}-step-${step}.txt`;
    if ((await tryGit('.', ['cat-file', '-e', `HEAD:${file}`])).ok) continue;
    if (part.oneIn(6, `${file} needs leave`)) await part.agent.mayRun('touch', file);
    const note = uniqueText('note');
    await part.write(note, 'log', id, note);
    if (part.oneIn(2, `${file} is news`)) await part.tell();
    if (!(await commit(part, file))) return;
  }
  const report = ['--review', '--tick', 'all', '--done', 'It works'];
  await part.write('set state=review', 'done', id, ...report, '--next', 'none (stands alone)');
}

async function commit(part: Part, file: string): Promise<boolean> {
  await part.agent.write(file, `${uniqueText('work')}\n`);
  await part.run('git', 'add', '--all');
  if ((await part.run('git', 'commit', '--quiet', '-m', `Add ${file}`)) === undefined) return false;
  const commit = await git('.', ['rev-parse', 'HEAD']);
  part.journal.add({ is: 'commit', room: part.agent.room, commit });
  return true;
}

/** What its own `git commit` leaves when it is killed. Git tells whoever meets them to do this. */
async function clearOwnGitLocks(): Promise<void> {
  const asked = ['--absolute-git-dir', '--git-common-dir', '--symbolic-full-name', 'HEAD'];
  const [own = '', common = '', branch = ''] = (await git('.', ['rev-parse', ...asked])).split(
    '\n',
  );
  const locks = readdirSync(own).filter((name) => name.endsWith('.lock'));
  for (const lock of [...locks.map((name) => join(own, name)), join(common, `${branch}.lock`)]) {
    rmSync(lock, { force: true });
  }
}
