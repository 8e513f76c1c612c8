// A day's work from the dashboard alone, at 80×24. Every key that the owner presses is here.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { HOUR } from '../../src/base/time.ts';
import { recordQuota } from '../../src/sessions/quota.ts';
import { recordUsage } from '../../src/sessions/spend.ts';
import { markLooked } from '../../src/snapshot/digest.ts';
import { GitHubStandIn } from '../support/github.ts';
import { lead } from '../support/in-process.ts';
import { withJobs } from '../support/jobs.ts';
import { KEYS } from '../support/terminal.ts';
import { openDashboard } from '../support/terminal-dashboard.ts';

const SMALL = { columns: 80, rows: 24 };
const FILES = Array.from({ length: 35 }, (_, at) => `lib/part${at + 10}.sh`);

test('three jobs are started, reviewed, tried and landed, and a lead is heard', async (t) => {
  const { box, home, repo, as, rooms, commit, worktree, handIn, advance } = await withJobs(t);
  const github = await GitHubStandIn.start(t, box);
  github.addRemote(repo, 'origin', 'acme/shop');
  async function finish(room: string) {
    await handIn(room);
    await advance(room);
  }
  const screen = await openDashboard(t, box, SMALL);

  for (const name of ['Split', 'Changelog', 'Manual']) {
    await screen.press('J', 'Type or paste it');
    await screen.submit(name, `${name.toLowerCase()} has started`);
  }
  const split = worktree('split');
  for (const file of FILES) box.write(join(split, file), 'echo "total: 1"\n');
  box.git(split, 'add', '.');
  box.git(split, 'commit', '-m', 'Split it');
  await finish('split');

  await screen.shows(/Land "Split" on main\?.*a b c answer.*v diff {2}! try it/s);
  await screen.press('v', 'file 1 of 35');
  await screen.press('}', /▌ +1 \+ echo/);
  await screen.press('c', 'Comment on lib/part10.sh:1');
  await screen.submit('Count in cents', '1 comment to send');
  await screen.press(' ', 'file 2 of 35 · 1 viewed');
  await screen.press('s', 'Anything to add');
  await screen.press(KEYS.enter, 'Review of D01: saved; t01 has no hooks');
  t.regex(await rooms('messages split'), /→ t01.*lib\/part10\.sh:1\n.*total: 1.*Count in cents/s);

  commit(split, 'lib/part10.sh', 'echo "total: $((1 * 100))"\n');
  await finish('split');
  await screen.selects(/D02/);
  await screen.press('v', /Since your review: 1 file, \+1 −1.*You said.*s send back/s);
  await screen.press('!', 'This is what D02 would land');
  await screen.press('sh lib/part10.sh\r', 'total: 100');
  await screen.press('exit\r', 'Since your review');
  await screen.answer('a', 'Landed on main');
  t.regex(readFileSync(join(repo, 'lib/part10.sh'), 'utf8'), /1 \* 100/);

  commit(worktree('changelog'), 'CHANGELOG.md', '# Changes\n');
  await finish('changelog');
  await screen.selects(/Land "Changelog"/);
  await screen.answer('c', 'https://github.com/acme/shop/pull/1');
  await screen.press('2', /T01 +in a pull request +Changelog/);
  t.false(screen.output.includes('no lead to tell'));
  t.like(github.pulls, [{ title: 'Changelog', state: 'OPEN' }]);
  await screen.quit();

  await rooms('new tax Tax');
  await as(lead('tax'))("tell tax --to owner 'Rates differ by region'");
  await recordUsage(home, { room: 'manual', name: 't01' }, { conversation: 'one', costUsd: 1.5 });
  recordQuota(home, { five_hour: { usedPercent: 42, resetsAt: Date.now() + HOUR } }, true);
  markLooked(home, new Date(Date.now() - 8 * HOUR));
  const later = await openDashboard(t, box, SMALL);
  await later.shows(/1 unread.*5h 42%.*While you were away.*Rates differ by region/s);
  await later.press('2', /▌● manual +T01 is working\. +\$1\.50.*t tell t01/s);
});
